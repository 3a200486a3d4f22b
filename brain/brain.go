// Package brain runs the turn. The key, the page, the command line and the timers all send it inputs; one goroutine
// passes them through step, which owns all of the state, and everything that happens is published as events.
package brain

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"jarvis/brain/dictation"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// Brain takes requests and runs them one at a time.
type Brain struct {
	Parts
	inbox   chan letter
	ended   chan struct{}
	workers sync.WaitGroup
	bell    atomic.Pointer[Bell]
	offered sync.Map // the phrases that it has offered to make instant

	handsFree, reciting atomic.Bool

	// Only the goroutine in Run touches these.
	state   state
	working map[int64]context.CancelFunc // the turns, announcements and follow-ups that have a goroutine
	receipt receipt                      // for the input that is being applied
}

// letter is an input on its way to the goroutine in Run.
type letter struct {
	input   input
	at      time.Time
	from    int64 // the work whose last word it is, if any
	receipt chan receipt
}

// New returns a brain, which works once Run is called.
func New(parts Parts) *Brain {
	if parts.Hearer == nil {
		parts.Hearer = textEars{Ears: parts.Ears}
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
	if parts.OffersWord == nil {
		parts.OffersWord = func() bool { return false }
	}
	if parts.Replacements == nil {
		parts.Replacements = func() map[string]string { return nil }
	}
	if parts.LastDictation == nil {
		parts.LastDictation = &dictation.Last{}
	}
	return &Brain{Parts: parts, inbox: make(chan letter), ended: make(chan struct{}), working: map[int64]context.CancelFunc{}}
}

// FollowUndoable has the gate tell the views what undo would take back. It is called before any turn.
func (b *Brain) FollowUndoable() {
	b.Gate.Undoable = func(change lang.Phrase) {
		b.Bus.Publish(0, event.Undoable{Change: lang.Join("", change).In(lang.English)}) // as their labels are
	}
}

// Run serves until ctx ends, then stops the turns and waits for them.
func (b *Brain) Run(ctx context.Context) {
	done := ctx.Done()
	for !b.state.over() {
		var deadline <-chan time.Time
		if at := b.state.deadline(); !at.IsZero() {
			deadline = time.After(time.Until(at))
		}
		select {
		case l := <-b.inbox:
			delete(b.working, l.from)
			l.receipt <- b.apply(l.at, l.input)
		case <-deadline:
			b.apply(time.Now(), timePassed{})
		case <-done:
			done = nil
			b.apply(time.Now(), quit{})
		}
	}
	close(b.ended)
	b.workers.Wait()
}

func (b *Brain) apply(at time.Time, in input) receipt {
	next, effects := step(b.state, at, in)
	b.state, b.receipt = next, receipt{}
	for _, e := range effects {
		e.carryOut(b)
	}
	return b.receipt
}

// send returns once an input has taken effect, or Run has ended.
func (b *Brain) send(in input) receipt { return b.post(letter{input: in}) }

func (b *Brain) post(l letter) receipt {
	l.at, l.receipt = time.Now(), make(chan receipt, 1)
	select {
	case b.inbox <- l:
		return <-l.receipt
	case <-b.ended:
		return receipt{err: errQuitting}
	}
}

// work runs a job in a goroutine of its own, and sends the input that it ends with.
func (b *Brain) work(id int64, job func(ctx context.Context) input) {
	ctx, end := context.WithCancel(context.Background())
	b.working[id] = end
	b.workers.Go(func() {
		last := job(ctx)
		end()
		b.post(letter{input: last, from: id})
	})
}
