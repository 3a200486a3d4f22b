package tooltest

import (
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// Hinglish is the second language in which replies are checked.
var Hinglish = lang.Named("hi-Latn")

// Outcome is how a call ended. Its methods check it, and return it for further checks.
type Outcome struct {
	act.Outcome
	Question *act.Question // nil if the gate did not ask

	t    testing.TB
	call string
}

// Succeeds checks that the call worked, and that its text holds each of the parts.
func (o Outcome) Succeeds(parts ...string) Outcome {
	o.t.Helper()
	return o.ends(event.OK, parts)
}

// Fails is Succeeds for a call that should fail.
func (o Outcome) Fails(parts ...string) Outcome {
	o.t.Helper()
	return o.ends(event.Failed, parts)
}

// IsRefused is Succeeds for a call that no yes could allow.
func (o Outcome) IsRefused(parts ...string) Outcome {
	o.t.Helper()
	if o.Declined {
		o.t.Errorf("%s: it was only asked about", o.call)
	}
	return o.ends(event.Denied, parts)
}

// IsDeclined checks that the gate asked and stopped at the no, and that the question holds each of the parts.
func (o Outcome) IsDeclined(parts ...string) Outcome {
	o.t.Helper()
	if !o.Declined {
		o.t.Errorf("%s: no question stopped it", o.call)
	}
	return o.ends(event.Denied, parts)
}

func (o Outcome) ends(status event.Status, parts []string) Outcome {
	o.t.Helper()
	if o.Status != status {
		o.t.Errorf("%s: got %s %.500q, want %s", o.call, o.Status, o.Text, status)
		return o
	}
	for _, part := range parts {
		if !strings.Contains(o.Text, part) {
			o.t.Errorf("%s: %.500q lacks %q", o.call, o.Text, part)
		}
	}
	return o
}

// Gives checks that the call worked, with exactly this text for the model.
func (o Outcome) Gives(text string) Outcome {
	o.t.Helper()
	o.equal("gave", o.Text, text)
	return o.Succeeds()
}

// Omits checks that the text holds none of the parts.
func (o Outcome) Omits(parts ...string) Outcome {
	o.t.Helper()
	for _, part := range parts {
		if strings.Contains(o.Text, part) {
			o.t.Errorf("%s: %.500q holds %q", o.call, o.Text, part)
		}
	}
	return o
}

// Says checks the reply in both languages.
func (o Outcome) Says(english, hinglish string) Outcome {
	o.t.Helper()
	o.equal("said", o.Reply.In(lang.English), english)
	o.equal("said", o.Reply.In(Hinglish), hinglish)
	return o
}

// Asks checks the gate's question in both languages.
func (o Outcome) Asks(english, hinglish string) Outcome {
	o.t.Helper()
	o.equal("asked", o.question().Ask.In(lang.English), english)
	o.equal("asked", o.question().Ask.In(Hinglish), hinglish)
	return o
}

// Shows checks the detail of the gate's question, in English.
func (o Outcome) Shows(detail string) Outcome {
	o.t.Helper()
	o.equal("showed", o.question().Show.In(lang.English), detail)
	return o
}

// IsOutside checks whether the text is marked as outside text.
func (o Outcome) IsOutside(want bool) Outcome {
	o.t.Helper()
	if o.Outside != want {
		o.t.Errorf("%s: outside is %v, want %v", o.call, o.Outside, want)
	}
	return o
}

func (o Outcome) question() *act.Question {
	o.t.Helper()
	if o.Question == nil {
		o.t.Fatalf("%s: nothing was asked; got %s %.500q", o.call, o.Status, o.Text)
	}
	return o.Question
}

func (o Outcome) equal(verb, got, want string) {
	o.t.Helper()
	if got != want {
		o.t.Errorf("%s: %s %.500q, want %q", o.call, verb, got, want)
	}
}

// checkArguments finds a message whose words, in any language, use an argument that it was not given.
func (o Outcome) checkArguments() {
	o.t.Helper()
	all := o.Reply
	if o.Question != nil {
		all = lang.Join("\n", o.Question.Ask, o.Question.Show, o.Reply)
	}
	for _, l := range lang.All() {
		if text := all.In(l); strings.Contains(text, "<no value>") {
			o.t.Errorf("%s: an argument is missing from %.500q", o.call, text)
		}
	}
}
