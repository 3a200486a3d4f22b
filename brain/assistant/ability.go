package assistant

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
	ability.Register(ability.Ability{Name: "assistant", Rank: 10, Texts: texts, Tools: tools, Conditions: conditions})
}

func tools(kit *ability.Kit) []act.Tool {
	own := []act.Tool{
		setMode(kit), setPersona(kit), copyDictation(kit), retryDictation(kit), newConversation(kit), repairData(kit), voiceControl(kit),
	}
	return append(own, Words{Kit: kit}.tools()...)
}
