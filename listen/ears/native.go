package ears

import (
	"context"

	"jarvis/internal/base/stock"
	"jarvis/listen"
	"jarvis/listen/parakeet"
	"jarvis/listen/whisper"
)

type loader interface {
	parakeet(files stock.Files, threads int) (loadedParakeet, error)
	whisper(files stock.Files, threads int) (loadedWhisper, error)
}

type loadedParakeet interface {
	listen.Recogniser
	Close()
}

type loadedWhisper interface {
	recogniser(options whisper.Options) listen.Recogniser
	Skim(ctx context.Context, speech []float32, options whisper.Options) (text string, logProbability float64, err error)
	Odds(ctx context.Context, speech []float32, phrases []string, floor float64) (float64, error)
	Close()
}

// native loads the real engines.
type native struct{}

func (native) parakeet(files stock.Files, threads int) (loadedParakeet, error) {
	return parakeet.Load(parakeet.Spec{Libraries: files.Whisper, Backends: files.Backends, Model: files.Model, Threads: threads})
}

func (native) whisper(files stock.Files, threads int) (loadedWhisper, error) {
	model, err := whisper.Load(whisper.Spec{Libraries: files.Whisper, Backends: files.Backends, Model: files.Model, Threads: threads})
	return nativeWhisper{Model: model}, err
}

type nativeWhisper struct{ *whisper.Model }

func (w nativeWhisper) recogniser(options whisper.Options) listen.Recogniser {
	return whisper.Recogniser{Model: w.Model, Options: options}
}
