package ears

import (
	"context"
	"strings"

	"jarvis/internal/base/heard"
	"jarvis/listen"
	"jarvis/listen/parakeet"
	"jarvis/listen/whisper"
)

// recogniser is a listen.Recogniser that is fetched and loaded when it is first used.
type recogniser struct {
	models     *Models
	name       string
	isParakeet bool
}

func (m *Models) named(name string) recogniser {
	return recogniser{models: m, name: name, isParakeet: m.shelf.About(name).Parakeet}
}

func (r recogniser) Traits() listen.Traits {
	if r.isParakeet {
		return parakeet.Traits
	}
	return whisper.Traits
}

func (r recogniser) Recognise(ctx context.Context, speech []float32, options listen.Options) (words heard.Words, err error) {
	err = r.use(ctx, func(loaded listen.Recogniser) (err error) {
		if !options.Glance || loaded.Traits().Glances {
			words, err = loaded.Recognise(ctx, speech, options)
		}
		return err
	})
	return words, err
}

func (r recogniser) Weigh(ctx context.Context, speech []float32, answers []heard.Answer) (odds []float64, err error) {
	err = r.use(ctx, func(loaded listen.Recogniser) (err error) {
		odds, err = loaded.Weigh(ctx, speech, answers)
		return err
	})
	return odds, err
}

// use passes the work on to whisper if the hub refuses Parakeet meanwhile, so that it is not lost.
func (r recogniser) use(ctx context.Context, f func(listen.Recogniser) error) error {
	m := r.models
	if !r.isParakeet {
		return m.withWhisper(ctx, r.name, func(model loadedWhisper) error { return f(model.recogniser(m.whisperOptions())) })
	}
	err := use(ctx, m, &m.parakeet, r.name, m.loader.parakeet, func(model loadedParakeet) error { return f(model) })
	if err != nil && ctx.Err() == nil && !strings.EqualFold(m.SpeechModel(), r.name) {
		return m.named(m.SpeechModel()).use(ctx, f)
	}
	return err
}
