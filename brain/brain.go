// Package brain runs the turn. The key, the page and the command line all send it messages; one goroutine owns its
// state, and everything that happens is published as events.
package brain

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"jarvis/brain/dictation"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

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
	if parts.Hearer == nil {
		parts.Hearer = textEars{parts.Ears}
	}
	if parts.Language == nil {
		parts.Language = func() *lang.Language { return lang.English }
	}
	if parts.Begin == nil {
		parts.Begin = func() {}
	}
	if parts.Hushed == nil {
		parts.Hushed = func() {}
	}
	if parts.LastDictation == nil {
		parts.LastDictation = &dictation.Last{}
	}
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

// Named begins a turn for which the name has been heard.
func (b *Brain) Named(hear heard.Hearing) { b.press(talk, &recording{hear: hear}) }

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
