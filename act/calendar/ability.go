// Package calendar has the user's events: those of Jarvis's own file, and of calendars that are only read.
package calendar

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
		Name: "calendar", Rank: 25, Texts: texts,
		Tools: func(kit *ability.Kit) []act.Tool {
			return []act.Tool{diaryOf(kit).add(), diaryOf(kit).list(), diaryOf(kit).remove()}
		},
		Fillers: map[string]ability.Filler{"calendar.add": fillAdd, "calendar.list": fillList, "calendar.remove": fillRemove},
		Serve:   func(ctx context.Context, kit *ability.Kit) { diaryOf(kit).watch(ctx) },
		Kept:    func(ctx context.Context, kit *ability.Kit) []listing.Section { return diaryOf(kit).week(ctx) },
	})
}
