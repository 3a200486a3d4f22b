// Package music plays what is in the user's Music folder, in the user's own player.
package music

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
	ability.Register(ability.Ability{
		Name: "music", Rank: 95, Texts: texts,
		Tools:   func(kit *ability.Kit) []act.Tool { return []act.Tool{libraryOf(kit).play()} },
		Fillers: map[string]ability.Filler{"music.play": fillPlay},
		Serve:   func(ctx context.Context, kit *ability.Kit) { libraryOf(kit).index.Prepare(ctx) },
	})
}
