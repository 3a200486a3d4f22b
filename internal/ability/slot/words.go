package slot

import (
	"strings"

	"jarvis/internal/base/spoken"
)

// Words is a set that a language's file lists with spaces between, for lang.Merge.
type Words struct {
	spoken.Set
	folded spoken.Set
}

// UnmarshalText adds to the set.
func (w *Words) UnmarshalText(text []byte) error {
	if w.Set == nil {
		w.Set, w.folded = spoken.Set{}, spoken.Set{}
	}
	for word := range strings.FieldsSeq(string(text)) {
		w.Set[word], w.folded[spoken.Fold(word)] = true, true
	}
	return nil
}

// Has reports whether a word is in the set.
func (w Words) Has(word string) bool { return w.Set[word] }

// SoundsLike reports whether a token is in the set, however it is spelt.
func (w Words) SoundsLike(t spoken.Token) bool { return w.folded[t.Folded] }
