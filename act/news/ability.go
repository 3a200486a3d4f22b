// Package news reads the headlines of the user's own feeds.
package news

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
		Name: "news", Rank: 27, Texts: texts,
		Tools:   func(kit *ability.Kit) []act.Tool { return deskOf(kit).tools() },
		Fillers: map[string]ability.Filler{"news.get": fill},
	})
}
