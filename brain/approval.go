package brain

import (
	"context"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

// dialogue is a turn's end of an approval.
type dialogue struct {
	end        context.CancelFunc // stops the asking and the listening
	verdict    chan bool
	recordings chan *recording // one for each press of the talk key
	word       string          // which is a yes, if there is one
}

// ask puts the gate's question to every view at once, and aloud.
func (t *turn) ask(ctx context.Context, q act.Question) bool {
	if t.request.Approve != AskUser {
		return t.request.Approve == AlwaysYes
	}
	defer t.clock(t.stage)
	t.clock(nil)

	ctx, end := context.WithCancel(ctx)
	defer end()
	d := &dialogue{end: end, verdict: make(chan bool, 1), recordings: make(chan *recording, 1)}
	shown := event.Approval{Tool: q.Tool, Risk: q.Risk.String(), Summary: t.brain.words(q.Ask), Detail: q.Show.In(t.brain.Language())}
	if q.Risk == act.High && t.brain.OffersWord() {
		d.word = confirmationWord()
		shown.Word = d.word
	}
	if q.Covers != nil {
		shown.Covers = q.Covers.In(t.brain.Language())
	}
	id := t.brain.send(asked{turn: t.id, question: shown, dialogue: d}).id
	for ctx.Err() == nil { // an answer that comes too soon leaves it open
		t.brain.Answer(id, t.askAloud(ctx, d, q))
	}
	return <-d.verdict
}

// askAloud says the question, and listens for an answer just after it and at each press of the talk key. It gives a no
// when the approval has ended in another way, which changes nothing, since the first answer wins.
func (t *turn) askAloud(ctx context.Context, d *dialogue, q act.Question) bool {
	prompt := q.Ask
	for {
		speech, keyHeld := t.hearAnswer(ctx, d, prompt)
		if ctx.Err() != nil {
			return false
		}
		yes, isAnswer := reflex.YesOrNo(speech.Text())
		switch {
		case speech.Text() == "":
			prompt = replies.Ask("approval.no_answer").With("question", q.Ask)
		case confirms(speech.Text(), d.word):
			return true
		case isAnswer && yes && d.word != "" && !keyHeld:
			prompt = replies.Say("approval.say_word")
		case isAnswer && yes && q.Risk == act.High && !keyHeld: // a video can say yes too
			prompt = replies.Say("approval.hold_key")
		case isAnswer:
			return yes
		case triesToConfirm(speech.Text(), d.word):
			prompt = replies.Say("approval.word_again")
		default:
			t.moveOn(speech)
			return false
		}
	}
}

// moveOn takes words that are no answer as a new request.
func (t *turn) moveOn(speech heard.Speech) {
	t.brain.Withdraw(t.id)
	if _, err := t.brain.Submit(Request{Text: speech.Text(), spoken: true, speech: &speech}); err != nil {
		t.emit(event.Error{Message: t.brain.apology(err)})
	}
}

// hearAnswer gives what is said after a press, or a yes or a no that is said with none. A failed recording has no words.
func (t *turn) hearAnswer(ctx context.Context, d *dialogue, prompt lang.Phrase) (speech heard.Speech, keyHeld bool) {
	prompting, hush := context.WithCancel(ctx)
	defer hush()
	overheard := make(chan heard.Speech, 1)
	t.brain.workers.Go(func() {
		for said := t.prompt(prompting, prompt); prompting.Err() == nil; said = t.overhearAnswer(prompting) {
			if _, isAnswer := reflex.YesOrNo(said.Text()); isAnswer || triesToConfirm(said.Text(), d.word) {
				overheard <- said
				return
			}
			if !t.brain.IsHandsFree() {
				return
			}
		}
	})
	select {
	case r := <-d.recordings:
		hush()
		said, err := t.listen(ctx, r, reflex.YesNoOrStop, func() {})
		if err != nil {
			return heard.Speech{}, false
		}
		return said, !r.isTapped()
	case said := <-overheard:
		return said, false
	case <-ctx.Done():
		return heard.Speech{}, false
	}
}

// prompt says a question and listens for a moment. It keeps the speaker meanwhile, so that nothing rings over the answer.
func (t *turn) prompt(ctx context.Context, prompt lang.Phrase) (said heard.Speech) {
	t.withSpeaker(ctx, func() {
		_ = t.brain.Voice.Say(ctx, t.brain.words(prompt), func() {}) // the question is on show as well
		said = t.overhearAnswer(ctx)
	})
	return said
}

func (t *turn) overhearAnswer(ctx context.Context) heard.Speech {
	occasion := Occasion{Question: true, Spoken: t.request.spoken, HandsFree: t.brain.IsHandsFree()}
	said, _ := t.brain.Hearer.HearFollowUp(ctx, occasion, heard.Take{Expected: reflex.YesNoOrStop})
	return said
}
