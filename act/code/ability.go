package code

import (
	"embed"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

func init() {
	ability.Register(ability.Ability{Name: "code", Rank: 100, Texts: texts, Tools: tools})
}

func tools(kit *ability.Kit) []act.Tool {
	code := &Code{Dir: kit.Home.Python(), Settings: func() config.Code { return kit.Settings().Code }, Policy: kit.Policy}
	return code.Tools()
}
