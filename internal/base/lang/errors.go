package lang

import (
	"cmp"
	"errors"
	"strings"
)

// fault is a message that is an error.
type fault struct{ message *Message }

func (f *fault) Error() string         { return f.message.In(English) }
func (f *fault) Unwrap() error         { return f.message.cause }
func (f *fault) In(l *Language) string { return f.message.In(l) }
func (f *fault) Remedy() string        { return cmp.Or(f.message.command, Remedy(f.message.cause)) }
func (f *fault) Asks() bool            { return f.message.question }

// Remedy gives the command that mends a fault or its cause, if there is one.
func Remedy(err error) string {
	var mendable interface{ Remedy() string }
	if errors.As(err, &mendable) {
		return mendable.Remedy()
	}
	return ""
}

// Briefly is the sentence for a view that shows no file: a fault that knows its place in one leaves that out.
func Briefly(err error) string {
	var placed interface{ Brief() string }
	if errors.As(err, &placed) {
		return placed.Brief()
	}
	return Sentence(Explain(err)).In(English)
}

// Explain gives an error as a phrase. One that was made from no message keeps its own text, less the system's jargon.
func Explain(err error) Phrase {
	switch e := err.(type) { //nolint:errorlint // what wraps a message has added words that must not be lost
	case nil:
		return Text("")
	case Phrase:
		return e
	case interface{ Unwrap() []error }:
		var texts []string
		var parts []Phrase
		for _, part := range e.Unwrap() {
			texts, parts = append(texts, part.Error()), append(parts, Explain(part))
		}
		if strings.Join(texts, "\n") == err.Error() { // it was made by errors.Join
			return Join("\n", parts...)
		}
	}
	return plainly(err)
}
