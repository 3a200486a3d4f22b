package ability

import (
	"slices"
	"strings"
	"time"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/places"
	"jarvis/internal/base/spoken"
)

// Role is the kind of slot that a word belongs to.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	When
	Place
	Text   // what a reminder is about
	Name   // of a timer or a list
	Aspect // of the weather
	Roles  // how many there are
)

// RoleNames are the slots of a template that give their words a role.
var RoleNames = map[string]Role{"when": When, "place": Place, "text": Text, "label": Name, "aspect": Aspect}

// Word is what is known of one token of a request.
type Word struct {
	Role Role
	Idle bool // it carries no meaning for the intent, so it need not be taken
	// Weighty says that it would change what is asked for, as a "not", a number or a day does. So it is never idle.
	Weighty bool
	Taken   bool // a slot has it
	Frames  bool // it is a template's own, or stands around any request, as "could you" does
}

// Request is a sentence whose intent is known. A filler takes its slots, and it runs only if all other words are idle.
type Request struct {
	spoken.Sentence
	Words []Word  // one for each token
	ID    string  // of the command, where its intent has several
	Odds  float32 // that the intent is right; 1 only for a template
	Now   func() time.Time
}

// Filler reads an intent's slots from wherever they stand in a sentence.
type Filler func(r *Request) (Command, bool)

// Left returns the tokens with a word that means nothing in place of each that is taken.
func (r *Request) Left() []spoken.Token {
	tokens := slices.Clone(r.Tokens)
	for i, w := range r.Words {
		if w.Taken {
			tokens[i].Word, tokens[i].Folded = "_", "_"
		}
	}
	return tokens
}

// Take marks the tokens from one place up to another.
func (r *Request) Take(from, to int) {
	for i := from; i < to; i++ {
		r.Words[i].Taken = true
	}
}

// TakeMarked takes the tokens that are marked, and returns them as they were said.
func (r *Request) TakeMarked(marked []bool) string {
	var runs []string
	for from := 0; from < len(marked); from++ {
		if to := from + countSet(marked[from:]); to > from {
			runs = append(runs, r.Text[r.Tokens[from].Start:r.Tokens[to-1].End])
			r.Take(from, to)
			from = to
		}
	}
	return strings.Join(runs, " ")
}

func countSet(marks []bool) int {
	if i := slices.Index(marks, false); i >= 0 {
		return i
	}
	return len(marks)
}

// TakeWords takes each of these words that is left, and returns the first.
func (r *Request) TakeWords(words slot.Words) (first string) {
	for i, t := range slices.Backward(r.Left()) {
		if words.Has(t.Word) {
			r.Words[i].Taken, first = true, t.Word
		}
	}
	return first
}

// TakeWhen takes all that says when, and returns its words too.
func (r *Request) TakeWhen() (when spoken.When, words string) {
	when, used := spoken.ReadWhen(r.Left(), r.Now())
	return when, r.TakeMarked(used)
}

// TakeAll takes the values of a kind, from left to right.
func (r *Request) TakeAll(kind slot.Kind) []slot.Found {
	found := kind.Locate(spoken.Sentence{Text: r.Text, Tokens: r.Left()})
	for _, f := range found {
		r.Take(f.From, f.To)
	}
	return found
}

// Find gives the place of the first and the last word that is left with one of these roles. They are equal if there is none.
func (r *Request) Find(roles ...Role) (from, to int) {
	for i, w := range r.Words {
		if !w.Taken && slices.Contains(roles, w.Role) {
			if to == 0 {
				from = i
			}
			to = i + 1
		}
	}
	return from, to
}

// Unaccounted lists the tokens that are neither taken nor idle.
func (r *Request) Unaccounted() (tokens []spoken.Token) {
	for i, w := range r.Words {
		if !w.Taken && !w.Idle {
			tokens = append(tokens, r.Tokens[i])
		}
	}
	return tokens
}

// Answer makes a request of a short answer, in which only padding is idle.
func Answer(text string, now func() time.Time) *Request {
	r := &Request{Sentence: spoken.Tokenise(spoken.WithoutPossessives(text)), Now: now}
	for _, t := range r.Tokens {
		r.Words = append(r.Words, Word{Idle: slot.IsPadding(t)})
	}
	return r
}

// FindKnownPlace finds the longest run of words that names a known place, unless they mean nothing here, as "nice" may not.
func (r *Request) FindKnownPlace() (from, to int) {
	const longest, shortestName = 5, 3
	for length := longest; length > 0; length-- {
		for from := 0; from+length <= len(r.Tokens); from++ {
			words := r.Words[from : from+length]
			isTaken := func(w Word) bool { return w.Taken }
			means := func(w Word) bool { return w.Role == Place || (!w.Idle && len(r.Tokens[from].Word) >= shortestName) }
			if slices.ContainsFunc(words, isTaken) || !slices.ContainsFunc(words, means) {
				continue
			}
			_, isListed := places.Find(spoken.Joined(r.Tokens[from : from+length])) // as "new" is, in "New York"
			if isListed || (means(words[0]) && r.placeName(from, from+length) != "") {
				return from, from + length
			}
		}
	}
	return 0, 0
}

// placeName gives some words as they were said, or else in Roman letters, if they name a known place so.
func (r *Request) placeName(from, to int) string {
	said := spoken.WithoutPossessives(r.Text[r.Tokens[from].Start:r.Tokens[to-1].End])
	for _, name := range []string{said, spoken.Joined(r.Tokens[from:to])} {
		if _, isKnown := places.Find(name); isKnown {
			return name
		}
	}
	return ""
}

// TakePlace takes the name of a known place, if there is one.
func (r *Request) TakePlace() string {
	from, to := r.FindKnownPlace()
	if to == 0 {
		return ""
	}
	r.Take(from, to)
	return r.placeName(from, to)
}
