// Package guide speaks for all the abilities together: what they can do, and what they have for today.
package guide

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
	ability.Register(ability.Ability{
		Name: "guide", Rank: 12, Texts: texts,
		Tools:      func(kit *ability.Kit) []act.Tool { return []act.Tool{help(kit), helpHere(kit), briefing(kit)} },
		Conditions: map[string]ability.Condition{"workable": isWorkable},
	})
}
