package memory

import (
	"embed"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var files embed.FS

var replies = lang.NewBook(files)

func init() {
	ability.Register(ability.Ability{Name: "memory", Rank: 110, Texts: files, Tools: tools, Fillers: fillers})
}

func tools(kit *ability.Kit) []act.Tool {
	return Memory{Store: kit.Store, Embed: kit.Embed}.Tools()
}
