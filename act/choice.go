package act

import (
	"hash/crc32"
	"strings"

	"jarvis/internal/base/lang"
)

// Choice is one of several stored things that a call may mean.
type Choice struct {
	Name lang.Phrase
	Pick int64 // the same call with this Pick means it alone
}

// unclear is the error of a call that fits several things.
type unclear struct {
	error
	choices []Choice
	lacks   string // the parameter that the answer is for, if it is no choice
}

func (u *unclear) In(l *lang.Language) string { return lang.Explain(u.error).In(l) }
func (u *unclear) Asks() bool                 { return true }

// Which asks which of several things is meant. The user's next words may pick one.
func Which(question *lang.Message, choices []Choice) error {
	return &unclear{error: question.Err(), choices: choices}
}

// Lacking asks for a name that a call needs. The user's next words may give it, as that parameter.
func Lacking(question *lang.Message, param string) error {
	return &unclear{error: question.Err(), lacks: param}
}

// Lacks names the parameter that the outcome has asked the user for, if it has.
func (o Outcome) Lacks() string {
	if o.unclear == nil {
		return ""
	}
	return o.unclear.lacks
}

// Choices are the things among which the outcome has asked the user to choose, if it has.
func (o Outcome) Choices() []Choice {
	if o.unclear == nil {
		return nil
	}
	return o.unclear.choices
}

// misread is the error of a call whose words turn out to be no command.
type misread struct{ error }

func (m misread) In(l *lang.Language) string { return lang.Explain(m.error).In(l) }

// Misread marks an error as meaning that the request is for the model after all.
func Misread(err error) error { return misread{err} }

// PickOf makes a Pick for a thing that has no id, from what tells it from the others.
func PickOf(names ...string) int64 {
	return 1 + int64(crc32.ChecksumIEEE([]byte(strings.Join(names, "\n"))))
}
