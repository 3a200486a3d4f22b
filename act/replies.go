package act

import (
	"cmp"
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
	if r.Reply == nil {
		r.Reply = lang.Text(cmp.Or(r.Say, r.Text))
	} else if r.Text == "" && !r.Empty {
		r.Text = r.Reply.In(lang.English)
	}
	r.Say = r.Reply.In(lang.English)
	return r
}

// either is the phrase, or else the text that a tool has written itself. It is nil if there is neither.
func either(phrase lang.Phrase, text string) lang.Phrase {
	if phrase == nil && text != "" {
		return lang.Text(text)
	}
	return phrase
}
