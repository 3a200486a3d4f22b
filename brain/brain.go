// Package brain runs the turn. The key, the page and the command line all send it messages; one goroutine owns its
// state, and everything that happens is published as events.
package brain

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"jarvis/act"
	"jarvis/brain/agent"
	"jarvis/brain/reflex"
	"jarvis/internal/audio"
	"jarvis/internal/event"
)

const (
	// MaxText is the longest request, in characters.
	MaxText = 8000
	// maxTurns bounds the requests that are running or waiting.
	maxTurns = 32
)

// Recording ties one recording to the key, and reports its stages.
type Recording = struct {
	Tapped   <-chan struct{}
	Released <-chan struct{}
	Ready    func()
	Ended    func()
}

// Ears turn sound into words. No words and no error means that nobody spoke.
type Ears interface {
	Listen(ctx context.Context, controls Recording) (string, error)
	Transcribe(ctx context.Context, clip audio.Clip) (string, error)
	// Overhear waits a few seconds for a sentence that needs no key and no name, if the occasion allows one.
	Overhear(ctx context.Context, occasion Occasion, ready func()) (text string, named bool)
	// Dictate gives write the words piece by piece, until the recording is released.
	Dictate(ctx context.Context, controls Recording, write func(text string)) error
}

// Hearing records one utterance and returns its words.
type Hearing = func(ctx context.Context, controls Recording) (string, error)

// Voice speaks, unless the user has muted it.
type Voice interface {
	Say(ctx context.Context, text string, started func()) error
	Ring(ctx context.Context) error
	Hum(ctx context.Context) // a soft tone: the model is at work
}

// Parts are what a turn is made of.
type Parts struct {
	Bus    *event.Bus
	Ears   Ears
	Voice  Voice
	Reflex func() *reflex.Reflex
	Agent  *agent.Agent
	Gate   *act.Gate
	Begin  func()                   // called at the start of each turn, to note the focused window
	Hushed func()                   // called when the user asks for quiet, by the key or by any form of stop
	Phrase func(text string) string // gives an instant reply in the persona's language
	// Replacements are what a dictation types in place of certain words, and Dictated is given its text as it grows.
	Replacements func() map[string]string
	Dictated     func(text string)
}

// Policy is how a request's approvals are answered.
type Policy string

// The policies.
const (
	AskUser   Policy = ""
	AlwaysYes Policy = "yes"
	AlwaysNo  Policy = "no"
)

// Request is a turn that does not start at the microphone. One of its first five fields is set.
type Request struct {
	Text     string      `json:"text,omitempty"`
	Audio    *audio.Clip `json:"audio,omitempty"`
	Call     *act.Call   `json:"call,omitempty"`
	Say      string      `json:"-"` // only said
	Announce string      `json:"-"` // rung and said, unasked
	// Wanted, if set, is asked when an announcement's turn has come, since it may have been dismissed meanwhile.
	Wanted func() bool `json:"-"`

	Quiet   bool   `json:"quiet,omitempty"`
	Approve Policy `json:"approve,omitempty"`

	spoken, unnamed bool // it was overheard, and without the name
}

// Brain takes requests and runs them one at a time.
type Brain struct {
	Parts
	inbox   chan func()
	stopped chan struct{}
	ids     atomic.Int64
	count   atomic.Int32
	workers sync.WaitGroup
	recent  recent

	// Only the goroutine in Run touches these.
	state state
	turns map[int64]*turn
	next  *recording // for the press that is being applied
	// endFollowUp ends the wait for a further sentence. It is nil when there is none.
	endFollowUp func()
}

// New returns a brain, which works once Run is called.
func New(parts Parts) *Brain {
	return &Brain{Parts: parts, inbox: make(chan func()), stopped: make(chan struct{}), turns: map[int64]*turn{}}
}

// Run serves until ctx ends, then stops the turns and waits for them.
func (b *Brain) Run(ctx context.Context) {
	for ctx.Err() == nil || len(b.turns) > 0 {
		done := ctx.Done()
		if ctx.Err() != nil {
			b.apply(input{kind: stop})
			done = nil
		}
		select {
		case message := <-b.inbox:
			message()
		case <-done:
		}
	}
	b.closeFollowUp()
	close(b.stopped)
	b.workers.Wait()
}

// post has the goroutine in Run call message, and reports whether it is still there to do so.
func (b *Brain) post(message func()) bool {
	select {
	case b.inbox <- message:
		return true
	case <-b.stopped:
		return false
	}
}

func (b *Brain) send(kind inputKind, turn int64) {
	in := input{kind, turn, time.Now()}
	b.post(func() { b.apply(in) })
}

// Key reports a press or a release of the talk key.
func (b *Brain) Key(down bool) { b.key(down, &recording{}) }

// DictationKey reports a press or a release of the dictation key.
func (b *Brain) DictationKey(down bool) { b.key(down, &recording{dictation: true}) }

func (b *Brain) key(down bool, r *recording) {
	if down {
		b.press(keyDown, r)
	} else {
		b.send(keyUp, 0)
	}
}

// KeyLost reports that the release of a key may never come, so a pause must end the recording too.
func (b *Brain) KeyLost() { b.send(keyLost, 0) }

// Talk does what a tap of the talk key does.
func (b *Brain) Talk() { b.press(talk, &recording{}) }

// Dictate does what a tap of the dictation key does.
func (b *Brain) Dictate() { b.press(talk, &recording{dictation: true}) }

// Wake begins a turn for which the name has been heard.
func (b *Brain) Wake(hear Hearing) { b.press(talk, &recording{hear: hear}) }

func (b *Brain) press(kind inputKind, r *recording) {
	in := input{kind, b.ids.Add(1), time.Now()}
	r.tapped, r.released = make(chan struct{}), make(chan struct{})
	b.post(func() {
		if b.next = r; r.hear == nil || b.state.mic == closed { // the name does not end a recording, as a key does
			b.apply(in)
		}
	})
	b.Hushed()
}

// Stop ends the running turn, drops those that wait, and dismisses what is ringing.
func (b *Brain) Stop() {
	b.Halt()
	b.Hushed()
}

// Halt ends the turns only.
func (b *Brain) Halt() { b.send(stop, 0) }

// Withdraw ends one turn.
func (b *Brain) Withdraw(turn int64) { b.send(withdrawn, turn) }

// Submit queues a request and returns the id of its turn, whose last event is Done.
func (b *Brain) Submit(r Request) (int64, error) {
	if r.Audio == nil && r.Call == nil && r.Announce == "" && r.Say == "" {
		if r.Text = strings.TrimSpace(strings.ToValidUTF8(r.Text, "\ufffd")); r.Text == "" {
			return 0, errors.New("the request is empty")
		}
		if n := utf8.RuneCountInString(r.Text); n > MaxText {
			return 0, fmt.Errorf("the request has %d characters, and the limit is %d", n, MaxText)
		}
		if reflex.IsStop(r.Text) {
			b.Stop() // it must not wait behind the turn that it is meant to end
		}
	}
	if r.Announce == "" && b.count.Load() >= maxTurns {
		return 0, fmt.Errorf("%d requests are waiting already; let them finish, or stop them", maxTurns)
	}
	id := b.ids.Add(1)
	if !b.post(func() { b.enqueue(id, r) }) {
		return 0, errors.New("the program is quitting")
	}
	return id, nil
}

func (b *Brain) enqueue(id int64, r Request) {
	b.newTurn(id).request = r
	b.apply(input{kind: submitted, turn: id})
}

func (b *Brain) newTurn(id int64) *turn {
	t := &turn{brain: b, id: id, spokenAnswers: make(chan *recording, 1)}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	b.turns[id] = t
	b.count.Add(1)
	return t
}

func (b *Brain) apply(in input) {
	interrupts := b.state.turn != 0
	var effects []effect
	b.state, effects = step(b.state, in)
	if (b.state.turn != 0 || in.kind == stop) && b.closeFollowUp() && b.state.turn == 0 {
		b.Bus.Publish(0, event.Idle{})
	}
	for _, e := range effects {
		t := b.turns[e.turn]
		switch e.kind {
		case beginListening:
			t = b.newTurn(e.turn)
			t.recording, t.interrupted, t.request.spoken = b.next, interrupts, true
			b.start(t, t.recording)
		case beginRequest:
			b.start(t, nil)
		case hearAnswer:
			t.recording = b.next
			select {
			case <-t.spokenAnswers: // an earlier one that was never taken up
			default:
			}
			t.spokenAnswers <- t.recording
		case endAtPause:
			close(t.recording.tapped)
		case endRecording:
			close(t.recording.released)
		case cancel:
			if t != nil {
				t.cancel()
				b.start(t, nil) // one that was only waiting still owes its Done
			}
		case becomeIdle:
			b.Bus.Publish(0, event.Idle{})
		}
	}
}

func (b *Brain) start(t *turn, r *recording) {
	if t.started {
		return
	}
	t.started = true
	b.workers.Go(func() {
		done := t.run(r)
		t.cancel()
		b.post(func() {
			delete(b.turns, t.id)
			b.count.Add(-1)
			b.Bus.Publish(t.id, done)
			last := b.state.turn == t.id
			if b.apply(input{kind: finished, turn: t.id}); last && b.state.turn == 0 && done.Outcome == event.Completed {
				b.openFollowUp(t)
			}
		})
	})
}

// publish sends a turn's event. A turn that has been interrupted still reports what it did, but no longer sets the state.
func (b *Brain) publish(turn int64, body event.Body) {
	b.post(func() {
		switch body.(type) {
		case event.ToolResult, event.Answered:
		default:
			if turn != b.state.turn {
				return
			}
		}
		b.Bus.Publish(turn, body)
	})
}
