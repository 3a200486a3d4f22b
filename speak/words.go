package speak

import "jarvis/internal/base/lang"

var speaking = lang.Merge[struct {
	PhraseOpeners lang.List `toml:"phrase_openers"`
	Abbreviations lang.List
}]("speaking")
