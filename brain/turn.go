package brain

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"jarvis/act"
	"jarvis/brain/agent"
	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

// turn is one request on its way from words to a reply.
type turn struct {
	brain         *Brain
	id            int64
	ctx           context.Context
	cancel        context.CancelFunc
	request       Request
	interrupted   bool // the press that began it ended another turn
	spokenAnswers chan *recording

	sounded atomic.Bool // its reply has been said aloud

	// Only the brain's goroutine touches these.
	started   bool
	recording *recording
	approval  *approval

	// Only the turn's own goroutine touches these.
	asks    bool // its reply is a question
	results []event.ToolResult
	timings event.Timings
	stage   *int64 // the timing that is running
	since   time.Time
}

// recording is the brain's end of the controls of one recording.
type recording struct {
	tapped, released chan struct{}
	dictation        bool
	hear             heard.Hearing // set when the name began it
}

var errUnheard = errors.New("no speech was heard")

func (t *turn) emit(body event.Body) { t.brain.publish(t.id, body) }

// clock ends the running timing and starts another, or none.
func (t *turn) clock(stage *int64) {
	if t.stage != nil {
		*t.stage += time.Since(t.since).Milliseconds()
	}
	t.stage, t.since = stage, time.Now()
}

func (t *turn) run(r *recording) event.Done {
	err := t.stages(r)
	outcome := event.Completed
	switch {
	case t.ctx.Err() != nil:
		outcome = event.Stopped
	case errors.Is(err, errUnheard):
		outcome = event.Unheard
	case err != nil:
		outcome = event.Broken
		message := t.brain.apology(err)
		t.emit(event.Error{Message: message})
		// Whoever pressed the key only to get silence is not talked at again.
		if recordingFailed := t.stage == nil; !t.interrupted || !recordingFailed {
			t.say(message)
		}
	}
	t.clock(nil)
	return event.Done{Outcome: outcome, Timings: t.timings}
}

func (t *turn) stages(r *recording) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			slog.Error("a turn crashed", "fault", fault, "stack", string(debug.Stack()))
			err = replies.Say("crashed").Text("fault", fmt.Sprint(fault)).Err()
		}
	}()
	if t.ctx.Err() != nil || (t.request.Wanted != nil && !t.request.Wanted()) {
		return nil
	}
	if t.request.Say != "" {
		t.say(t.brain.words(lang.Text(t.request.Say)))
		return nil
	}
	if t.request.Phrase != nil {
		t.say(t.brain.words(t.request.Phrase))
		return nil
	}
	if t.request.Announce != "" {
		t.emit(event.Speaking{})
		_ = t.brain.Voice.Ring(t.ctx) // saying the words reports a speaker that does not work
		t.respond(lang.Text(t.request.Announce))
		return nil
	}
	t.brain.Begin()
	if call := t.request.Call; call != nil {
		t.respond(replyOf(t.do(t.ctx, t.caller(), *call)))
		return nil
	}
	if r != nil && r.dictation {
		return t.dictate(r)
	}
	speech, err := t.hear(r)
	if err != nil {
		return err
	}
	verdict := t.understand(speech)
	if verdict.Understood {
		t.obey(verdict.Text, verdict.Command)
		return nil
	}
	return t.consult(verdict.Text)
}

// understand reports the words once they are settled, which doubtful ones are only after the reflex has weighed them.
func (t *turn) understand(speech heard.Speech) reflex.Verdict {
	settle := func(text string) {
		t.emit(event.Heard{Text: text})
		t.think()
	}
	if !reflex.InDoubt(speech) {
		settle(speech.Text())
		return t.brain.recent.understand(t.ctx, t.brain.Reflex(), speech)
	}
	verdict := t.brain.recent.understand(t.ctx, t.brain.Reflex(), speech)
	settle(verdict.Text)
	return verdict
}

func (t *turn) hear(r *recording) (speech heard.Speech, err error) {
	switch {
	case r != nil:
		speech, err = t.listen(t.ctx, r, t.brain.recent.expected(), func() { t.clock(&t.timings.Hearing) })
	case t.request.Audio != nil:
		t.clock(&t.timings.Hearing)
		t.emit(event.Transcribing{})
		speech, err = t.brain.Hearer.HearClip(t.ctx, *t.request.Audio)
	case t.request.speech != nil:
		speech = *t.request.speech
	default: // as one word, which keeps its spaces and line breaks
		speech.Words = heard.Words{{Text: t.request.Text, Probability: 1}}
	}
	if err == nil && len(speech.Words) == 0 {
		err = errUnheard
	}
	return speech, err
}

func (t *turn) listen(ctx context.Context, r *recording, expected []heard.Answer, ended func()) (heard.Speech, error) {
	take, closeMic := t.take(r, ended)
	defer closeMic()
	take.Expected = expected
	if r.hear != nil {
		return r.hear(ctx, take)
	}
	return t.brain.Hearer.Hear(ctx, take)
}

func (t *turn) take(r *recording, ended func()) (heard.Take, func()) {
	closeMic := func() {
		t.brain.post(func() {
			if t.recording == r {
				t.brain.apply(input{kind: recorded, turn: t.id})
			}
		})
	}
	return heard.Take{
		Tapped: r.tapped, Released: r.released,
		Ready: func() { t.emit(event.Listening{Dictation: r.dictation}) },
		SoFar: func(text string) { t.emit(event.Hearing{Text: text, Dictation: r.dictation}) },
		Ended: func() {
			ended()
			closeMic()
			t.emit(event.Transcribing{})
		},
	}, closeMic
}

func (t *turn) think() {
	t.clock(&t.timings.Deciding)
	t.emit(event.Thinking{})
}

// consult gives a request to the model.
func (t *turn) consult(text string) error {
	caller := t.caller()
	caller.Model, caller.Words = true, text
	say, finish := t.speakAsItComes()
	defer finish()
	reply, err := t.brain.Agent.Run(t.ctx, text, agent.Hooks{Say: say, Act: func(ctx context.Context, call act.Call, tainted bool) act.Outcome {
		defer t.think()
		caller.Tainted = tainted
		return t.do(ctx, caller, call)
	}})
	response := event.Response{Speak: reply.Speak, Think: reply.Think, Actions: append([]event.ToolResult{}, t.results...)}
	for _, usage := range reply.Usage {
		response.Tokens = append(response.Tokens, event.Tokens(usage))
	}
	if err == nil {
		t.replied(response, strings.HasSuffix(strings.TrimSpace(reply.Speak), "?"))
	}
	return err
}

func (t *turn) caller() *act.Caller { return &act.Caller{Ask: t.ask, Unnamed: t.request.unnamed} }

func (t *turn) do(ctx context.Context, caller *act.Caller, call act.Call) act.Outcome {
	t.clock(&t.timings.Acting)
	t.emit(event.Executing{Tool: call.Tool, Params: call.Params})
	outcome := t.brain.Gate.Do(ctx, caller, call)
	outcome.Say = outcome.Reply.In(t.brain.Language())
	if !outcome.Outside {
		outcome.Say = t.brain.words(outcome.Reply)
	}
	result := event.ToolResult{Tool: outcome.Tool, Status: outcome.Status, Result: outcome.Text}
	t.results = append(t.results, result)
	t.emit(result)
	return outcome
}

func (t *turn) respond(reply lang.Phrase) {
	response := event.Response{Speak: t.brain.words(reply), Actions: append([]event.ToolResult{}, t.results...)}
	t.replied(response, lang.Asks(reply))
	t.say(response.Speak)
}

func (t *turn) replied(response event.Response, asks bool) {
	t.asks = asks
	t.brain.recent.replied(worded{text: response.Speak, asks: asks})
	t.emit(response)
}
