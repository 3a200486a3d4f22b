package brain

import (
	"strings"
	"unicode/utf8"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

const (
	// MaxText is the longest request, in characters.
	MaxText = 8000
	// maxTurns bounds the requests that are running or waiting.
	maxTurns = 32
)

// Policy is how a request's approvals are answered.
type Policy string

// The policies.
const (
	AskUser   Policy = ""
	AlwaysYes Policy = "yes"
	AlwaysNo  Policy = "no"
)

// Request is a turn that does not start at the microphone. One of its first six fields is set.
type Request struct {
	Text     string      `json:"text,omitempty"`
	Audio    *audio.Clip `json:"audio,omitempty"`
	Call     *act.Call   `json:"call,omitempty"`
	Say      string      `json:"-"` // only said
	Announce string      `json:"-"` // rung and said, unasked
	// Phrase is only said, as Say is, but in the language of the replies.
	Phrase lang.Phrase `json:"-"`
	// Wanted, if set, is asked when an announcement's turn has come, since it may have been dismissed meanwhile.
	Wanted func() bool `json:"-"`

	Quiet   bool   `json:"quiet,omitempty"`
	Approve Policy `json:"approve,omitempty"`

	spoken, unnamed bool          // it was overheard, and without the name
	speech          *heard.Speech // what Text was made of, if so
}

// Submit queues a request and returns the id of its turn, whose last event is Done.
func (b *Brain) Submit(r Request) (int64, error) {
	if r.Audio == nil && r.Call == nil && r.Announce == "" && r.Say == "" && r.Phrase == nil {
		if r.Text = strings.TrimSpace(strings.ToValidUTF8(r.Text, "\ufffd")); r.Text == "" {
			return 0, replies.Say("request.empty").Err()
		}
		if n := utf8.RuneCountInString(r.Text); n > MaxText {
			return 0, replies.Say("request.too_long").Int("length", n).Int("limit", MaxText).Err()
		}
		if reflex.IsStop(r.Text) {
			b.Stop() // it must not wait behind the turn that it is meant to end
		}
	}
	if r.Announce == "" && b.count.Load() >= maxTurns {
		return 0, replies.Say("request.too_many").Int("limit", maxTurns).Err()
	}
	id := b.ids.Add(1)
	if !b.post(func() { b.enqueue(id, r) }) {
		return 0, replies.Say("request.quitting").Err()
	}
	return id, nil
}

func (b *Brain) enqueue(id int64, r Request) {
	b.newTurn(id).request = r
	b.apply(input{kind: submitted, turn: id})
}
