package lang

import "strings"

// fault is a message that is an error.
type fault struct{ message *Message }

func (f *fault) Error() string         { return f.message.In(English) }
func (f *fault) Unwrap() error         { return f.message.cause }
func (f *fault) In(l *Language) string { return f.message.In(l) }
func (f *fault) Asks() bool            { return f.message.question }

// Explain gives an error as a phrase. One that was made from no message, such as the system's, keeps its own text.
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
	return Text(err.Error())
}
