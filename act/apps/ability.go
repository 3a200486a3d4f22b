package apps

import (
	"embed"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

func init() {
	ability.Register(ability.Ability{Name: "apps", Rank: 90, Texts: texts, Tools: tools})
}

func tools(kit *ability.Kit) []act.Tool {
	return Apps{Session: kit.Session}.Tools()
}
