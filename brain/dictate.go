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
func (t *turn) dictate(r *recording) error {
	ctx, cancel := context.WithCancelCause(t.ctx)
	defer cancel(nil)
	take, closeMic := t.take(r, func() { t.clock(&t.timings.Hearing) })
	defer closeMic()
	record, untyped := t.brain.LastDictation.Begin(t.brain.Replacements()), ""
	flush := func() {
		for part := range slices.Chunk([]rune(untyped), typedAtOnce) {
			params, _ := json.Marshal(map[string]string{"text": string(part)}) // text always can be
			if outcome := t.brain.Gate.Do(ctx, t.caller(), act.Call{Tool: "type_text", Params: params}); outcome.Status != event.OK {
				reason := lang.Shaped(outcome.Reply, func(text string) string { return strings.TrimSuffix(text, ".") })
				cancel(replies.Say("dictation.not_typed").With("reason", reason).Err())
			}
		}
		untyped = ""
	}
	err := t.brain.Hearer.HearDictation(ctx, take, func(part heard.Part) {
		untyped += record.Add(part)
		if t.brain.Dictated != nil {
			t.brain.Dictated(record.Text())
		}
		if isClosed(r.tapped) { // while the key is held, each letter would be a shortcut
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
