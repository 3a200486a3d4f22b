package brain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// turn is one request on its way from words to a reply. It does the work, and tells step of all that others must know.
type turn struct {
	beginTurn
	brain *Brain
	ctx   context.Context
	began time.Time

	sounded atomic.Bool // its reply has been said aloud

	// Only the turn's own goroutine touches these.
	asks             bool // its reply is a question
	isSeen           bool // all that it was asked has been done, in a window
	recital          act.Recital
	leadsToDictation bool
	results          []event.ToolResult
	timings          event.Timings
	stage            *int64 // the timing that is running
	since            time.Time
}

func (t *turn) emit(body event.Body) { t.brain.send(reported{turn: t.id, body: body}) }

// clock ends the running timing and starts another, or none.
func (t *turn) clock(stage *int64) {
	if t.stage != nil {
		*t.stage += time.Since(t.since).Milliseconds()
	}
	t.stage, t.since = stage, time.Now()
}

func (t *turn) run() finished {
	err := t.serveSafely()
	end := finished{turn: t.id}
	switch {
	case t.ctx.Err() != nil:
		end.done.Outcome = event.Stopped
	case errors.Is(err, errUnheard):
		end.done.Outcome = event.Unheard
	case err != nil:
		end.done.Outcome = event.Broken
		t.apologise(err)
	default:
		end.done.Outcome = event.Completed
		end.occasion = t.occasion()
		if t.leadsToDictation {
			end.dictation = &recording{dictation: true, tapped: make(chan struct{}), released: make(chan struct{})}
		}
	}
	t.clock(nil)
	end.done.Timings = t.timings
	return end
}

// occasion is nil if the user has no reason to go on speaking.
func (t *turn) occasion() *Occasion {
	if t.request.Quiet || (!t.asks && !t.sounded.Load()) {
		return nil
	}
	return &Occasion{Question: t.asks, Spoken: t.request.spoken}
}

func (t *turn) apologise(err error) {
	message := t.brain.apology(err)
	t.emit(event.Error{Message: message, Remedy: lang.Remedy(err)})
	recordingFailed := t.stage == nil
	if t.interrupted && recordingFailed {
		return // whoever pressed the key only to get silence is not talked at again
	}
	t.say(message)
}

func (t *turn) serveSafely() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			slog.Error("a turn crashed", "fault", fault, "stack", string(debug.Stack()))
			err = replies.Say("crashed").Text("fault", fmt.Sprint(fault)).Err()
		}
	}()
	r := t.request
	switch {
	case t.ctx.Err() != nil, r.Wanted != nil && !r.Wanted():
	case r.Announce != "":
		t.emit(event.Speaking{})
		_ = t.brain.Voice.Ring(t.ctx) // saying the words reports a speaker that does not work
		t.respond(lang.Text(r.Announce))
	case r.Say != "":
		t.say(t.brain.words(lang.Text(r.Say)))
	case r.Phrase != nil:
		t.say(t.brain.words(r.Phrase))
	default:
		return t.serve()
	}
	return nil
}

// serve does what the user has asked for.
func (t *turn) serve() error {
	t.brain.Begin()
	if t.request.Call != nil {
		t.respond(replyOf(t.do(t.ctx, t.caller(), *t.request.Call)))
		t.recite()
		return nil
	}
	if t.recording != nil && t.recording.dictation {
		return t.dictate()
	}
	speech, err := t.hear()
	if err != nil {
		return err
	}
	verdict := t.understand(speech)
	var reply lang.Phrase
	if verdict.Understood {
		reply = t.obey(verdict.Text, verdict.Command)
	}
	switch {
	case reply != nil && t.isSeen && t.request.handsFree: // to say so would keep the next command waiting
		t.conclude(event.Response{Text: t.brain.words(reply)}, false)
	case reply != nil:
		t.respond(reply)
		t.recite()
	case t.request.handsFree:
		return errUnheard
	case verdict.Understood:
		t.results = nil
		t.think()
		fallthrough
	default:
		return t.consult(verdict.Text)
	}
	return nil
}

func (t *turn) respond(reply lang.Phrase) {
	text := t.brain.words(reply)
	again, _ := reply.(worded) // an answer that is repeated has both of its forms
	t.conclude(event.Response{Speak: text, Text: again.whole, Markdown: again.markdown, Unasked: t.request.Announce != ""}, lang.Asks(reply))
	t.say(text)
}

// conclude reports the whole reply, which may be sounding already.
func (t *turn) conclude(response event.Response, asks bool) {
	t.asks, response.Text = asks, cmp.Or(response.Text, response.Speak)
	response.Actions = append([]event.ToolResult{}, t.results...) // never null on the wire
	t.brain.send(replied{turn: t.id, reply: worded{text: response.Speak, whole: response.Text, markdown: response.Markdown, asks: asks}})
	t.emit(response)
}
