package dictation

import (
	"maps"
	"sync"

	"jarvis/internal/base/lang"
)

// vocabulary is a words.TAG.toml.
type vocabulary struct {
	Breaks      map[string]string // what is typed for each
	Determiners []string
}

// words are those of all languages together, since a dictation may mix them.
var words = sync.OnceValue(func() vocabulary {
	all := vocabulary{Breaks: map[string]string{}}
	for _, file := range lang.ReadFrom[vocabulary](texts, "words") {
		maps.Copy(all.Breaks, file.Content.Breaks)
		all.Determiners = append(all.Determiners, file.Content.Determiners...)
	}
	return all
})
