// Package notes keeps lists and notes as Markdown files in one folder, where other programs may change them too.
package notes

import (
	"context"
	"embed"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/listing"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

func init() {
	ability.Register(ability.Ability{
		Name: "notes", Rank: 15, Texts: texts,
		Tools:   func(kit *ability.Kit) []act.Tool { return folderOf(kit).tools() },
		Fillers: map[string]ability.Filler{"list.add": fillAdd, "list.read": fillRead, "list.remove": fillRemove},
		Serve:   func(ctx context.Context, kit *ability.Kit) { folderOf(kit).index.Prepare(ctx) },
		Kept:    func(ctx context.Context, kit *ability.Kit) []listing.Section { return folderOf(kit).sections(ctx) },
	})
}

func (f *folder) tools() []act.Tool {
	return []act.Tool{f.add(), f.read(), f.remove(), f.take(), f.find()}
}
