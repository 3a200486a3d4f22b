package clock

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
	ability.Register(ability.Ability{Name: "clock", Rank: 20, Texts: texts, Tools: tools, Fillers: fillers})
}

func tools(kit *ability.Kit) []act.Tool {
	timers := kit.Timers
	if timers == nil {
		timers = NewTimers(kit.Store)
	}
	return append([]act.Tool{Datetime()}, timers.Tools()...)
}
