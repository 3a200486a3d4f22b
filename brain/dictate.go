package brain

import (
	"context"
	"errors"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/brain/dictation"
	"jarvis/internal/ability"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/writing"
)

// typedAtOnce is well within what type_text takes.
const typedAtOnce = 5000

// dictate types what is said. The words go to no reflex, model or history.
func (t *turn) dictate() error {
	ctx, fail := context.WithCancelCause(t.ctx)
	defer fail(nil)
	defer t.brain.send(recorded{recording: t.recording}) // one that fails never reports its end
	editor := t.editor()
	record := t.brain.LastDictation.BeginIn(editor.Style)
	var waiting []heard.Part
	wasHeard := false
	flush := func() {
		for _, part := range waiting {
			if t.write(ctx, editor, part.Text, fail) {
				record.Add(part)
			}
			if t.brain.Dictated != nil {
				t.brain.Dictated(record.Text())
			}
		}
		waiting = nil
	}
	err := t.brain.Hearer.HearDictation(ctx, t.take(t.recording, t.beginHearing), func(part heard.Part) {
		waiting, wasHeard = append(waiting, part), true
		if dictation.IsStop(part.Text) && t.recording.isTapped() {
			t.brain.send(dictated{recording: t.recording})
		}
		if t.recording.isTapped() { // while the key is held, each letter would be a shortcut
			flush()
		}
	})
	flush()
	missing, cause := record.Missing()
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case missing > 0:
		return errors.Join(err, replies.Say("dictation.missing").Count(missing).Because(cause).Err())
	case err == nil && !wasHeard:
		return errUnheard
	}
	return err
}

// write reports whether a piece was text. After a fault nothing more is typed, and all is text, so that it is kept.
func (t *turn) write(ctx context.Context, editor *dictation.Editor, piece string, fail func(error)) (isText bool) {
	if piece == "" || ctx.Err() != nil {
		return true
	}
	isText, err := editor.Add(ctx, piece)
	if refusal, isRefused := errors.AsType[dictation.Refusal](err); isRefused {
		t.emit(event.Notice{Title: t.brain.words(lang.Sentence(refusal))})
	} else if err != nil {
		fail(err)
	}
	return isText
}

// correct carries out an order that was given outside a dictation. It gives nil if the words are none after all.
func (t *turn) correct(text string) lang.Phrase {
	isOrder, err := t.editor().Obey(t.ctx, t.brain.Reflex().Unframed(text))
	switch {
	case !isOrder:
		return nil
	case err != nil:
		return lang.Sentence(lang.Explain(err))
	}
	t.isSeen = true
	return act.Done
}

func (t *turn) editor() *dictation.Editor {
	b := t.brain
	e := &dictation.Editor{Place: place{t}, Style: dictation.StyleOf(b.Replacements(), b.Tidies != nil && b.Tidies()), Last: b.LastDictation}
	if b.Learn != nil {
		e.Offer = func(word string) {
			t.emit(event.Notice{Title: b.words(replies.Ask("learn.title").Text("word", word)), Text: b.words(replies.Say("learn.text"))})
		}
		e.Learn = b.Learn
	}
	return e
}

// place is the window in front as a dictation.Place. Its keys pass the gate, and no event tells of them.
type place struct{ *turn }

func (p place) Read(ctx context.Context) writing.Field {
	if p.brain.Caret == nil {
		return writing.Field{}
	}
	return p.brain.Caret.Read(ctx)
}

func (p place) Select(ctx context.Context, f writing.Field, from, to int) error {
	return p.brain.Caret.Select(ctx, f, from, to) // only a field that was read has a part to select
}

func (p place) Press(ctx context.Context, keys string) error {
	defer p.brain.Begin() // after a key, input is for any window
	return p.call(ctx, ability.Call("press_key", map[string]string{"key": keys}))
}

func (p place) Type(ctx context.Context, text string) error {
	for part := range slices.Chunk([]rune(text), typedAtOnce) {
		if err := p.call(ctx, ability.Call("type_text", map[string]string{"text": string(part)})); err != nil {
			return err
		}
	}
	return nil
}

func (p place) call(ctx context.Context, call act.Call) error {
	outcome := p.brain.Gate.Do(ctx, p.caller(), call)
	if outcome.Status == event.OK {
		return nil
	}
	reason := lang.Shaped(outcome.Reply, func(text string) string { return strings.TrimSuffix(text, ".") })
	return replies.Say("dictation.not_typed").With("reason", reason).Err()
}
