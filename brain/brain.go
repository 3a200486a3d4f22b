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
}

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
}

// Policy is how a request's approvals are answered.
type Policy string

// The policies.
const (
	AskUser   Policy = ""
	AlwaysYes Policy = "yes"
	AlwaysNo  Policy = "no"
)

// Request is a turn that does not start at the microphone. One of its first four fields is set.
type Request struct {
	Text     string      `json:"text,omitempty"`
	Audio    *audio.Clip `json:"audio,omitempty"`
	Call     *act.Call   `json:"call,omitempty"`
	Announce string      `json:"-"` // rung and said, unasked
	// Wanted, if set, is asked when an announcement's turn has come, since it may have been dismissed meanwhile.
	Wanted func() bool `json:"-"`

	Quiet   bool   `json:"quiet,omitempty"`
	Approve Policy `json:"approve,omitempty"`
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
func (b *Brain) Key(down bool) {
	if down {
		defer b.Hushed()
		b.send(keyDown, b.ids.Add(1))
	} else {
		b.send(keyUp, 0)
	}
}

// Talk does what a tap of the key does.
func (b *Brain) Talk() {
	b.send(talk, b.ids.Add(1))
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
	if r.Audio == nil && r.Call == nil && r.Announce == "" {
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
	if !b.post(func() {
		b.newTurn(id).request = r
		b.apply(input{kind: submitted, turn: id})
	}) {
		return 0, errors.New("the program is quitting")
	}
	return id, nil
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
	for _, e := range effects {
		t := b.turns[e.turn]
		switch e.kind {
		case beginListening:
			t = b.newTurn(e.turn)
			t.recording, t.interrupted = newRecording(), interrupts
			b.start(t, t.recording)
		case beginRequest:
			b.start(t, nil)
		case hearAnswer:
			t.recording = newRecording()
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
			b.apply(input{kind: finished, turn: t.id})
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
