package reader

import (
	"iter"
	"regexp"
	"strings"
	"sync"
	"time"
)

// lately is how long after a cut "pause" and "resume" are about the reading, and not about music.
const lately = 2 * time.Minute

// recital is what is left to read. It implements act.Recital.
type recital struct {
	mu    sync.Mutex
	left  []string
	cutAt time.Time
}

var sentenceEnd = regexp.MustCompile(`[.!?।]["”)]?\s+|\n\s*`)

// begin cuts a text at the ends of sentences, into pieces so long that "Dr." does not end one.
func (r *recital) begin(text string) {
	const shortest = 40
	var pieces []string
	from := 0
	for _, at := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		piece := text[from:at[1]]
		if len(piece) >= shortest || at[1] == len(text) || strings.Contains(text[at[0]:at[1]], "\n") {
			if piece, from = strings.TrimSpace(piece), at[1]; piece != "" {
				pieces = append(pieces, piece)
			}
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.left, r.cutAt = pieces, time.Now()
}

func (r *recital) Pieces() iter.Seq[string] {
	return func(say func(string) bool) {
		r.mu.Lock()
		left := r.left
		r.mu.Unlock()
		for len(left) > 0 && say(left[0]) {
			left = left[1:]
			r.keep(left)
		}
		r.keep(left)
	}
}

func (r *recital) keep(left []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.left, r.cutAt = left, time.Now()
}

func (r *recital) isOver() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.left) == 0
}

func (r *recital) wasJustCut() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.left) > 0 && time.Since(r.cutAt) < lately
}
