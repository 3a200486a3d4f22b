// Package convert turns amounts into other units, and into other currencies.
package convert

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
		Name: "convert", Rank: 28, Texts: texts,
		Tools:   func(kit *ability.Kit) []act.Tool { return []act.Tool{tool(kit)} },
		Fillers: map[string]ability.Filler{"convert": fill},
	})
}
