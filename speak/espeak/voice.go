package espeak

import (
	"bytes"
	"context"
	"fmt"

	"jarvis/internal/base/audio"
)

// Synthesise speaks in espeak-ng's own voice. A speed of 1 is the usual one.
func Synthesise(ctx context.Context, command []string, language, text string, speed float32) (audio.Clip, error) {
	wav, err := run(ctx, command, text, "--stdout", "-v", language, "-s", fmt.Sprint(int(165*speed)))
	if err != nil {
		return audio.Clip{}, err
	}
	return audio.DecodeWAV(bytes.NewReader(wav))
}
