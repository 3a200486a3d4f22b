package brain

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"jarvis/act"
	"jarvis/brain/dictation"
	"jarvis/internal/event"
)

// typedAtOnce is well within what type_text takes.
const typedAtOnce = 5000

// dictate types what is said. The words go to no reflex, model, event or history.
func (t *turn) dictate(r *recording) error {
	ctx, cancel := context.WithCancelCause(t.ctx)
	defer cancel(nil)
	controls, closeMic := t.controls(r, func() { t.clock(&t.timings.Hearing) })
	defer closeMic()
	writer, untyped := dictation.New(t.brain.Replacements()), ""
	flush := func() {
		for part := range slices.Chunk([]rune(untyped), typedAtOnce) {
			params, _ := json.Marshal(map[string]string{"text": string(part)}) // text always can be
			if outcome := t.brain.Gate.Do(ctx, t.caller(), act.Call{Tool: "type_text", Params: params}); outcome.Status != event.OK {
				cancel(errors.New(outcome.Text + ". To get the whole text, say “copy my last dictation”"))
			}
		}
		untyped = ""
	}
	err := t.brain.Ears.Dictate(ctx, controls, func(piece string) {
		untyped += writer.Add(piece)
		if t.brain.Dictated(writer.Text()); isClosed(r.tapped) { // while the key is held, each letter would be a shortcut
			flush()
		}
	})
	if flush(); ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err == nil && writer.Text() == "" {
		return errUnheard
	}
	return err
}
