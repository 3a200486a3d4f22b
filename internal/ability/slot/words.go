package slot

import (
	"strings"

	"jarvis/internal/base/spoken"
)

// Words is a set that a language's file lists with spaces between, for lang.Merge.
type Words struct{ spoken.Set }

// UnmarshalText adds to the set.
func (w *Words) UnmarshalText(text []byte) error {
	if w.Set == nil {
		w.Set = spoken.Set{}
	}
	for word := range strings.FieldsSeq(string(text)) {
		w.Set[word] = true
	}
	return nil
}

// Has reports whether a word is in the set.
func (w Words) Has(word string) bool { return w.Set[word] }
