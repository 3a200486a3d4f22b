package apps

import (
	"context"
	"embed"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

func init() {
	ability.Register(ability.Ability{Name: "apps", Rank: 90, Texts: texts, Tools: tools, Conditions: conditions})
}

var conditions = map[string]ability.Condition{
	"control_and_no_program": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		_, fit := best(installed(), slots["name"], func(a app) app { return a })
		isWordy := len(act.WordsIn(slots["name"])) > 1 // so that a part of a control's name is enough
		return fit < byWords && (kit.Holds(ctx, "control", slots) || (isWordy && kit.Holds(ctx, "control_like", slots)))
	},
	"control_and_no_window": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		return !isWindow(ctx, kit, slots) && kit.Holds(ctx, "control", slots)
	},
	"window": isWindow,
}

func isWindow(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
	_, found, _ := family{session: kit.Session, menu: installed}.windowsMeant(ctx, slots["name"]) // with no desktop there is none
	return len(found) > 0
}

func tools(kit *ability.Kit) []act.Tool {
	return Apps{Session: kit.Session}.Tools()
}
