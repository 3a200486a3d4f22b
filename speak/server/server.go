// Package server speaks through an OpenAI-compatible /v1/audio/speech.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"jarvis/internal/base/audio"
)

const (
	patience = 20 * time.Second
	maxBytes = 32 << 20
)

// Voice is a voice on a server.
type Voice struct {
	URL         string // ends in /v1
	Model, Name string
	Key         string
}

// Synthesise speaks one sentence.
func (v Voice) Synthesise(ctx context.Context, sentence string, speed float32) (audio.Clip, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// The service alone, since a whole client would take keys from the environment.
	service := openai.NewAudioSpeechService(option.WithBaseURL(v.URL), option.WithAPIKey(v.Key), option.WithMaxRetries(0),
		option.WithJSONSet("voice", v.Name))
	response, err := service.New(ctx, openai.AudioSpeechNewParams{
		Input: sentence, Model: v.Model, Speed: openai.Float(float64(speed)), ResponseFormat: openai.AudioSpeechNewParamsResponseFormatWAV,
	})
	if refusal, refused := errors.AsType[*openai.Error](err); refused {
		return audio.Clip{}, fmt.Errorf("the speech server answered %d: %.300s", refusal.StatusCode, refusal.Message)
	}
	if err != nil {
		return audio.Clip{}, fmt.Errorf("the speech server failed: %w", err)
	}
	defer response.Body.Close()
	clip, err := audio.DecodeWAV(io.LimitReader(response.Body, maxBytes))
	if err != nil {
		return clip, fmt.Errorf("the speech server's answer cannot be played: %w", err)
	}
	return clip, nil
}
