package brain

import (
	"strings"
	"time"
	"unicode/utf8"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

// MaxText is the longest request, in characters.
const MaxText = 8000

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

	// Typed says that the user sees the conversation: a yes or a no answers the open question, and other words cut a reply short.
	Typed bool `json:"-"`

	Quiet   bool   `json:"quiet,omitempty"`
	Approve Policy `json:"approve,omitempty"`

	spoken, unnamed bool          // it was overheard, and without the name
	handsFree       bool          // or so, but with voice control on: it needs no yes, and never reaches the model
	speech          *heard.Speech // what Text was made of, if so
	byButton        bool
	madeAt          time.Time
	dropped         int // how many waiting requests it has dropped, as an order to stop
}

// isWords reports whether the request is its Text.
func (r Request) isWords() bool {
	return r.Audio == nil && r.Call == nil && r.Say == "" && r.Announce == "" && r.Phrase == nil
}

// Submit queues a request and returns the id of its turn, whose last event is Done. An announcement does not queue: it
// waits only for the microphone and the speaker.
func (b *Brain) Submit(r Request) (int64, error) {
	if r.isWords() {
		r.Text = strings.TrimSpace(strings.ToValidUTF8(r.Text, "\ufffd"))
		if err := CheckLength(r.Text); err != nil {
			return 0, err
		}
	}
	stops := r.isWords() && (reflex.IsStop(r.Text) || (b.reciting.Load() && reflex.IsPause(r.Text)))
	in := submitted{request: r, stops: stops}
	if r.Typed {
		in.yes, in.answers = reflex.YesOrNo(r.Text)
	}
	got := b.send(in)
	if stops {
		b.Hushed()
	}
	return got.id, got.err
}

// CheckLength refuses a request that is empty or too long.
func CheckLength(text string) error {
	switch n := utf8.RuneCountInString(text); {
	case n == 0:
		return replies.Say("request.empty").Err()
	case n > MaxText:
		return replies.Say("request.too_long").Int("length", n).Int("limit", MaxText).Err()
	}
	return nil
}
