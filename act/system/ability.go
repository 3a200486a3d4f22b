package system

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
	ability.Register(ability.Ability{Name: "system", Rank: 30, Texts: texts, Tools: tools, Fillers: fillers})
}

func tools(kit *ability.Kit) []act.Tool {
	return []act.Tool{Battery(), Info(), GetClipboard(), SetClipboard(), Selection(), Volume(), Media(), NowPlaying(), Lock(), Calculate()}
}
