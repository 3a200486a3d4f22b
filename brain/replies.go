package brain

import (
	"embed"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

//go:embed replies.*.toml
var texts embed.FS

var replies = lang.NewBook(texts)

// worded is a reply that has its words already, and still knows whether it is a question.
type worded struct {
	text     string
	whole    string // with what is not said aloud
	markdown bool   // which whole is written in
	asks     bool
}

func (w worded) In(*lang.Language) string { return w.text }
func (w worded) Asks() bool               { return w.asks }

// replyOf is what there is to say of an outcome that the turn has worded.
func replyOf(outcome act.Outcome) worded {
	return worded{text: outcome.Say, asks: lang.Asks(outcome.Reply)}
}

// words puts a phrase into the language of the replies.
func (b *Brain) words(p lang.Phrase) string {
	if text, plain := p.(lang.Text); plain && b.Phrase != nil {
		return b.Phrase(string(text))
	}
	return p.In(b.Language())
}

// apology is an error as it is shown and said.
func (b *Brain) apology(err error) string { return b.words(lang.Sentence(lang.Explain(err))) }

func droppedReply(requests int) lang.Phrase { return replies.Say("request.dropped").Count(requests) }
