package brain

import (
	"context"
	"time"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

// approvalTimeout is how much silence counts as a no.
const approvalTimeout = 60 * time.Second

// approval is a question that is open.
type approval struct {
	id     int64
	answer chan bool
}

// Answer answers an approval. The first answer wins; a later one does nothing.
func (b *Brain) Answer(id int64, yes bool) {
	b.post(func() {
		if t := b.turns[b.state.turn]; t != nil && t.approval != nil && t.approval.id == id {
			t.approval.answer <- yes
			t.approval = nil
		}
	})
}

// ask puts the gate's question to every view at once, and aloud.
func (t *turn) ask(ctx context.Context, q act.Question) bool {
	if t.request.Approve != AskUser {
		return t.request.Approve == AlwaysYes
	}
	defer t.clock(t.stage)
	t.clock(nil)
	open := &approval{t.brain.ids.Add(1), make(chan bool, 1)}
	set := func(a *approval, kind inputKind) {
		t.brain.post(func() {
			t.approval = a
			t.brain.apply(input{kind: kind, turn: t.id})
		})
	}
	set(open, asked)
	t.emit(event.Approval{ID: open.id, Tool: q.Tool, Risk: q.Risk.String(), Summary: t.brain.words(q.Ask), Detail: q.Show.In(t.brain.Language())})

	ctx, cancel := context.WithTimeout(ctx, approvalTimeout)
	conversed := make(chan struct{})
	go func() {
		defer close(conversed)
		t.askAloud(ctx, open.id, q)
	}()
	yes := false
	select {
	case yes = <-open.answer:
	case <-ctx.Done():
	}
	cancel()
	<-conversed
	set(nil, answered)
	t.emit(event.Answered{ID: open.id, Approved: yes})
	return yes
}

// askAloud says the question, and listens for an answer just after it and at each press of the talk key.
func (t *turn) askAloud(ctx context.Context, id int64, q act.Question) {
	for prompt := q.Ask; ; {
		r, text := t.prompt(ctx, prompt)
		speech := heard.Speech{Words: heard.Sure(text)}
		var err error
		if r != nil {
			speech, err = t.listen(ctx, r, reflex.YesNoOrStop, func() {})
			text = speech.Text()
		}
		if ctx.Err() != nil {
			return
		}
		yes, isAnswer := reflex.YesOrNo(text)
		switch {
		case err != nil || text == "":
			prompt = replies.Ask("approval.no_answer").With("question", q.Ask)
		case isAnswer && yes && q.Risk == act.High && (r == nil || isClosed(r.tapped)):
			prompt = replies.Say("approval.hold_key") // a video can say yes too
		case isAnswer:
			t.brain.Answer(id, yes)
			return
		default: // the user has moved on, so this is a new request
			t.brain.Withdraw(t.id)
			if _, err := t.brain.Submit(Request{Text: text, spoken: true, speech: &speech}); err != nil {
				t.emit(event.Error{Message: t.brain.apology(err)})
			}
			return
		}
	}
}

// prompt returns the recording that a press has begun, or a yes or a no that was said with no press.
func (t *turn) prompt(ctx context.Context, prompt lang.Phrase) (*recording, string) {
	speech, hush := context.WithCancel(ctx)
	defer hush()
	overheard := make(chan string, 1)
	if !t.request.Quiet {
		t.brain.workers.Go(func() {
			_ = t.brain.Voice.Say(speech, t.brain.words(prompt), func() {}) // the question is on show as well
			occasion := Occasion{Question: true, Spoken: t.request.spoken}
			said, _ := t.brain.Hearer.HearFollowUp(speech, occasion, heard.Take{Expected: reflex.YesNoOrStop})
			if _, isAnswer := reflex.YesOrNo(said.Text()); isAnswer {
				overheard <- said.Text()
			}
		})
	}
	select {
	case r := <-t.spokenAnswers:
		return r, ""
	case text := <-overheard:
		return nil, text
	case <-ctx.Done():
		return nil, ""
	}
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
