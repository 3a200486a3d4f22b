package dictation

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/writing"
)

// kind is a key of [orders] in dictation.toml.
type kind string

const (
	stop, scratch, asSaid, learn, spell    kind = "stop", "scratch", "as_said", "learn", "spell"
	selectWords, replaceWords, deleteWords kind = "select", "replace", "delete"
	deleteSentence, deleteWord             kind = "delete_sentence", "delete_word"
	capitalise, upper, lower               kind = "capitalise", "upper", "lower"
)

// moves are the keys of the orders that move the caret.
var moves = map[kind]string{"line_end": "end", "line_start": "home", "text_end": "ctrl+end", "text_start": "ctrl+home"}

// order is a piece that may be no text, with the words that it names as they were said.
type order struct {
	kind          kind
	first, second string
}

type pattern struct {
	kind
	*regexp.Regexp
}

// patterns has those that name no words first.
var patterns = sync.OnceValue(func() (all []pattern) {
	type file struct {
		Slips  map[string]string // for package slips
		Orders map[string]string
	}
	for _, f := range lang.Read[file]("dictation") {
		for _, name := range slices.Sorted(maps.Keys(f.Content.Orders)) {
			all = append(all, pattern{kind(name), regexp.MustCompile("^(?:" + f.Content.Orders[name] + ")$")})
		}
	}
	slices.SortStableFunc(all, func(a, b pattern) int { return min(a.NumSubexp(), 1) - min(b.NumSubexp(), 1) })
	return all
})

func orderIn(piece string) order {
	words := writing.Words(piece)
	keys := writing.Keys(words)
	for _, p := range patterns() {
		at := p.FindStringSubmatchIndex(keys)
		if at == nil {
			continue
		}
		said := func(group int) string {
			if group > p.NumSubexp() {
				return ""
			}
			named := words[strings.Count(keys[:at[2*group]], " ") : strings.Count(keys[:at[2*group+1]], " ")+1]
			return strings.Trim(writing.Join(named), `.,!?"“” `)
		}
		return order{kind: p.kind, first: said(1), second: said(2)}
	}
	return order{}
}

// IsStop reports whether a piece is the order to end the dictation.
func IsStop(piece string) bool { return orderIn(piece).kind == stop }
