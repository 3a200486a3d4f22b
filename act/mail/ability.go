// Package mail opens drafts in the user's mail program. Jarvis never sends one.
package mail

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
		Name: "mail", Rank: 18, Texts: texts,
		Tools:   func(kit *ability.Kit) []act.Tool { return []act.Tool{post{kit: kit}.draft()} },
		Fillers: map[string]ability.Filler{"mail.draft": fill},
	})
}
