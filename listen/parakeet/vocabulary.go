package parakeet

import (
	"strings"
	"unicode"
)

// vocabulary is the model's tokens. The blank, which means "nothing more at this frame", comes last.
type vocabulary struct {
	pieces []string // with a space where a word begins
	blank  int
	// alike lists the tokens that sound the same: those that differ only in case or in beginning a word, as the V of "TV"
	// and of "T V" do, and under "" all punctuation.
	alike map[string][]int
}

func newVocabulary(pieces []string) *vocabulary {
	v := &vocabulary{blank: len(pieces), alike: map[string][]int{}}
	for id, piece := range pieces {
		if strings.HasPrefix(piece, "<") && strings.HasSuffix(piece, ">") { // a control token
			v.pieces = append(v.pieces, "")
			continue
		}
		v.pieces = append(v.pieces, strings.ReplaceAll(piece, "▁", " "))
		v.alike[v.sound(id)] = append(v.alike[v.sound(id)], id)
	}
	return v
}

// sound is a token's key in alike.
func (v *vocabulary) sound(token int) string {
	piece := v.pieces[token]
	mark := []rune(strings.TrimSpace(piece))
	if len(mark) == 1 && unicode.IsPunct(mark[0]) && mark[0] != '\'' {
		return ""
	}
	if piece == " " {
		return piece
	}
	return strings.ToLower(strings.TrimPrefix(piece, " "))
}
