package app

import (
	"context"
	"fmt"
	"math"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/listen"
	"jarvis/speak/system"
)

// timeCommand has the speech model hear a command in the system's voice, and takes the quickest of three tries.
func timeCommand(ctx context.Context, r listen.Recogniser) (time.Duration, error) {
	clip, err := system.Synthesise(ctx, "Set a timer for ten minutes.", 1)
	if err != nil {
		clip = audio.Clip{Rate: audio.SpeechRate, Samples: make([]float32, 2*audio.SpeechRate)} // most of the time is the encoder's
	}
	quickest := time.Duration(math.MaxInt64)
	for range 3 {
		start := time.Now()
		if _, err := r.Recognise(ctx, clip.Resample(audio.SpeechRate).Samples, listen.Options{Quick: true}); err != nil {
			return 0, err
		}
		quickest = min(quickest, time.Since(start))
	}
	return quickest, nil
}

// speechCosts are the models' times for a command, against base's, from the largest down.
var speechCosts = []struct {
	name string
	cost float64
}{{"whisper-large-v3-turbo", 20}, {"whisper-small", 3.5}, {"whisper-base", 1}, {"whisper-tiny", 0.5}}

// speechAdvice names the largest model that would keep a command under a second.
func speechAdvice(model string, took time.Duration) string {
	var unit float64
	for _, m := range speechCosts {
		if m.name == model {
			unit = took.Seconds() / m.cost
		}
	}
	for _, m := range speechCosts {
		switch {
		case unit == 0:
			return "under a second is good"
		case m.cost*unit >= 1:
		case m.name == model:
			return "it is the largest that stays under a second"
		default:
			return fmt.Sprintf("the largest that stays under a second is %s: `jarvis models use %[1]s`", m.name)
		}
	}
	return "no model stays under a second here"
}
