package keyboard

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
	ability.Register(ability.Ability{Name: "keyboard", Rank: 60, Texts: texts, Tools: tools})
}

func tools(kit *ability.Kit) []act.Tool {
	return Keyboard{Session: kit.Session, Settings: kit.Settings, Keep: kit.Keep}.Tools()
}
