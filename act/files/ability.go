package files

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
	ability.Register(ability.Ability{Name: "files", Rank: 40, Texts: texts, Tools: tools})
}

func tools(kit *ability.Kit) []act.Tool {
	maxWritten := func() int { return kit.Settings().Safety.MaxWrittenKB << 10 }
	return Files{Policy: kit.Policy, MaxWritten: maxWritten, Open: kit.Open, Embed: kit.Embed}.Tools()
}
