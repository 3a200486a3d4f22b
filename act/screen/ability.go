package screen

import (
	"embed"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

// The keys are explained in words.en.toml.
var wording = lang.MergeFrom[struct {
	Search  string
	Secrets slot.Words
	Submits lang.List
	Leaves  lang.List
	Parts   map[string]string
}](texts, "words")

func init() {
	ability.Register(ability.Ability{Name: "screen", Rank: 80, Texts: texts, Tools: tools, Conditions: conditions})
}

func tools(kit *ability.Kit) []act.Tool {
	return familyOf(kit).all()
}

func familyOf(kit *ability.Kit) *family {
	return ability.Shared(kit, func(kit *ability.Kit) *family {
		return Screen{Session: kit.Session, See: kit.See, Overlay: kit.Overlay}.family()
	})
}
