package mouse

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
	ability.Register(ability.Ability{Name: "mouse", Rank: 70, Texts: texts, Tools: tools})
}

func tools(kit *ability.Kit) []act.Tool {
	return Mouse{Session: kit.Session}.Tools()
}
