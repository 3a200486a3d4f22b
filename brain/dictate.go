package brain

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

// typedAtOnce is well within what type_text takes.
const typedAtOnce = 5000

// dictate types what is said. The words go to no reflex, model or history.
func (t *turn) dictate() error {
	ctx, fail := context.WithCancelCause(t.ctx)
	defer fail(nil)
	defer t.brain.send(recorded{recording: t.recording}) // one that fails never reports its end
	record := t.brain.LastDictation.Begin(t.brain.Replacements())
	untyped := ""
	flush := func() {
		if err := t.typeOut(ctx, untyped); err != nil {
			fail(err)
		}
		untyped = ""
	}
	err := t.brain.Hearer.HearDictation(ctx, t.take(t.recording, t.beginHearing), func(part heard.Part) {
		untyped += record.Add(part)
		if t.brain.Dictated != nil {
			t.brain.Dictated(record.Text())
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
	case err == nil && record.Text() == "":
		return errUnheard
	}
	return err
}

type typeParams struct {
	Text string `json:"text"`
}

func (t *turn) typeOut(ctx context.Context, text string) error {
	for part := range slices.Chunk([]rune(text), typedAtOnce) {
		params, _ := json.Marshal(typeParams{Text: string(part)}) // text always can be
		outcome := t.brain.Gate.Do(ctx, t.caller(), act.Call{Tool: "type_text", Params: params})
		if outcome.Status != event.OK {
			reason := lang.Shaped(outcome.Reply, func(text string) string { return strings.TrimSuffix(text, ".") })
			return replies.Say("dictation.not_typed").With("reason", reason).Err()
		}
	}
	return nil
}
