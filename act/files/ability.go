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
	fillers := map[string]ability.Filler{"file.folder": fillFolder}
	ability.Register(ability.Ability{Name: "files", Rank: 40, Texts: texts, Tools: tools, Fillers: fillers})
}

// Of gives the family as a kit has it.
func Of(kit *ability.Kit) Files {
	maxWritten := func() int { return kit.Settings().Safety.MaxWrittenKB << 10 }
	return Files{Policy: kit.Policy, MaxWritten: maxWritten, Open: kit.Open, Embed: kit.Embed}
}

func tools(kit *ability.Kit) []act.Tool { return Of(kit).Tools() }
