// Package system speaks in the voice that the operating system has, which needs no model.
package system

import (
	"context"

	"jarvis/internal/base/audio"
	"jarvis/speak/espeak"
)

// Synthesise speaks one sentence with the distribution's espeak-ng.
func Synthesise(ctx context.Context, sentence string, speed float32) (audio.Clip, error) {
	return espeak.Synthesise(ctx, []string{"espeak-ng"}, "en", sentence, speed)
}
