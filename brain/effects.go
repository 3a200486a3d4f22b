package brain

import (
	"context"
	"time"

	"jarvis/internal/base/event"
)

// effect is something that step wants done. The goroutine in Run carries each out in order, so none may wait for a turn.
type effect interface{ carryOut(b *Brain) }

// receipt goes back to the sender of an input: the id of what it began, or why nothing began.
type receipt struct {
	id   int64
	err  error
	told string // what the user has been told of it
}

func (e receipt) carryOut(b *Brain) { b.receipt = e }

type publish struct {
	turn int64
	body event.Body
}

func (e publish) carryOut(b *Brain) { b.Bus.Publish(e.turn, e.body) }

// beginTurn starts a turn or an announcement, which reports finished once.
type beginTurn struct {
	id          int64
	request     Request
	recording   *recording // if it begins at the microphone
	interrupted bool       // the press that began it cut something off
	recent      recent
}

func (e beginTurn) carryOut(b *Brain) {
	began := time.Now()
	b.work(e.id, func(ctx context.Context) input {
		t := &turn{beginTurn: e, brain: b, ctx: ctx, began: began}
		return t.run()
	})
}

type beginFollowUp struct {
	id       int64
	occasion Occasion
	recent   recent
}

func (e beginFollowUp) carryOut(b *Brain) {
	b.work(e.id, func(ctx context.Context) input { return followUpEnded{id: e.id, request: b.overhear(ctx, e)} })
}

// cancel cuts off a turn, an announcement or a follow-up.
type cancel struct{ id int64 }

func (e cancel) carryOut(b *Brain) {
	if end, working := b.working[e.id]; working {
		end()
	}
}

// endAtPause has a pause end a recording, and endRecording ends it now. Neither comes twice for one recording.
type (
	endAtPause   struct{ recording *recording }
	endRecording struct{ recording *recording }
)

func (e endAtPause) carryOut(*Brain)   { close(e.recording.tapped) }
func (e endRecording) carryOut(*Brain) { close(e.recording.released) }

// hearAnswer gives a recording to the turn that waits for an approval.
type hearAnswer struct {
	dialogue  *dialogue
	recording *recording
}

func (e hearAnswer) carryOut(*Brain) {
	select {
	case <-e.dialogue.recordings: // an earlier one that was never taken up
	default:
	}
	e.dialogue.recordings <- e.recording
}

// decide gives the turn the one answer to its approval.
type decide struct {
	dialogue *dialogue
	yes      bool
}

func (e decide) carryOut(*Brain) {
	e.dialogue.end()
	e.dialogue.verdict <- e.yes
}

// grant gives a turn the speaker.
type grant struct{ claim *claim }

func (e grant) carryOut(*Brain) { close(e.claim.granted) }

// dismiss ends the ringing of some timers for good.
type dismiss struct{ timers []int64 }

func (e dismiss) carryOut(b *Brain) { b.bell.Load().dismiss(e.timers) }

// tellDropped says how many waiting requests will not be done.
type tellDropped struct{ requests int }

func (e tellDropped) carryOut(b *Brain) {
	b.receipt.told = b.words(droppedReply(e.requests))
	b.Bus.Publish(0, event.Notice{Title: b.receipt.told})
}

type erase struct{}

func (erase) carryOut(b *Brain) {
	b.LastDictation.Erase()
	b.receipt.err = b.Agent.Store.Erase(context.Background())
	b.Bus.Publish(0, event.Erased{})
	b.Gate.ShowUndoable(context.Background())
}
