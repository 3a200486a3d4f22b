package whisper

import (
	"context"
	"strings"

	"jarvis/internal/base/heard"
	"jarvis/listen"
)

// Traits are whisper's as Jarvis runs it: set to English, in whose letters it also writes Hinglish.
var Traits = listen.Traits{Languages: []string{listen.English, listen.Hinglish}, TakesHint: true}

// Recogniser is a model as a listen.Recogniser.
type Recogniser struct {
	Model   *Model
	Options Options
}

// Traits implements listen.Recogniser.
func (Recogniser) Traits() listen.Traits { return Traits }

// Recognise implements listen.Recogniser.
func (r Recogniser) Recognise(ctx context.Context, speech []float32, options listen.Options) (heard.Words, error) {
	r.Options.Hint = strings.Join(options.Hint, ", ")
	if options.Quick {
		result, err := r.Model.pass(ctx, speech, fitted(speech, r.Options), r.Options)
		return result.heard(), err
	}
	result, err := r.Model.transcribe(ctx, speech, r.Options)
	return result.heard(), err
}

// Weigh implements listen.Recogniser.
func (r Recogniser) Weigh(ctx context.Context, speech []float32, answers []heard.Answer) ([]float64, error) {
	return r.Model.weigh(ctx, speech, answers)
}
