package act

import (
	"embed"

	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

// Done is the reply of an action of which there is nothing more to say. After other replies it is left out.
var Done = replies.Say("done")

// worded completes a result: a Reply stands in for a missing Text, and plain text for a missing Reply.
func (r Result) worded() Result {
	switch {
	case r.Reply != nil:
	case r.Say != "":
		r.Reply = lang.Text(r.Say)
	default:
		r.Reply = lang.Text(r.Text)
	}
	r.Say = r.Reply.In(lang.English)
	if r.Text == "" {
		r.Text = r.Say
	}
	return r
}

// either is the phrase, or else the text that a tool has written itself. It is nil if there is neither.
func either(phrase lang.Phrase, text string) lang.Phrase {
	if phrase == nil && text != "" {
		return lang.Text(text)
	}
	return phrase
}
