package act

import (
	"fmt"
	"strings"

	"jarvis/internal/base/lang"
)

// Refusal is the error of an action that no approval can allow.
type Refusal struct {
	Reason string // in English

	phrase   lang.Phrase
	declined bool // by the user, who could have allowed it
	secret   bool
}

func (r *Refusal) Error() string { return r.Reason }

// In gives the reason in a language.
func (r *Refusal) In(l *lang.Language) string {
	if r.phrase == nil {
		return r.Reason
	}
	return r.phrase.In(l)
}

// Deny returns a Refusal.
func Deny(reason lang.Phrase) error { return &Refusal{Reason: reason.In(lang.English), phrase: reason} }

// DenySecret is Deny for a call that holds a password, or may. The words of its turn are then kept nowhere.
func DenySecret(reason lang.Phrase) error {
	return &Refusal{Reason: reason.In(lang.English), phrase: reason, secret: true}
}

// Refuse returns a Refusal whose words are the same in every language.
func Refuse(format string, args ...any) error { return &Refusal{Reason: fmt.Sprintf(format, args...)} }

// quoting is an error whose message holds outside text.
type quoting struct{ error }

func (q quoting) In(l *lang.Language) string { return lang.Explain(q.error).In(l) }
func (q quoting) Unwrap() error              { return q.error }
func (q quoting) Asks() bool                 { return lang.Asks(lang.Explain(q.error)) }

// Quoting marks an error as holding outside text, such as the titles of windows.
func Quoting(err error) error { return quoting{err} }

// apology is an error as it is said.
func apology(err error) lang.Phrase {
	trimmed := lang.Shaped(lang.Explain(err), strings.TrimSpace)
	return lang.Shaped(lang.Sentence(trimmed), Aloud)
}
