package voices

import (
	"context"
	"os"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/loopback"
	"jarvis/internal/base/stock"
	"jarvis/internal/os/machine"
	"jarvis/speak/kokoro"
	"jarvis/speak/piper"
	"jarvis/speak/server"
	"jarvis/speak/system"
)

// engines are the kinds of voice.
type engines interface {
	onServer(ctx context.Context, s config.Speak, sentence string) (audio.Clip, error)
	bySystem(ctx context.Context, sentence string, speed float32) (audio.Clip, error)
	load(files stock.Files) (localVoice, error)
}

// localVoice is a voice that runs in this process.
type localVoice interface {
	Synthesise(ctx context.Context, sentence string, speed float32) (audio.Clip, error)
	Language() string
	Close()
}

type native struct{}

func (native) onServer(ctx context.Context, s config.Speak, sentence string) (audio.Clip, error) {
	key := os.Getenv("JARVIS_SPEECH_KEY")
	if key != "" && !loopback.OrHTTPS(s.URL) {
		return audio.Clip{}, replies.Say("key_in_sight").Err()
	}
	voice := server.Voice{URL: s.URL, Model: s.ServerModel, Name: s.ServerVoice, Key: key}
	return voice.Synthesise(ctx, sentence, float32(s.Speed))
}

func (native) bySystem(ctx context.Context, sentence string, speed float32) (audio.Clip, error) {
	return system.Synthesise(ctx, sentence, speed)
}

func (native) load(f stock.Files) (localVoice, error) {
	if f.Kokoro == "" {
		return piper.Load(piper.Spec{Library: f.ONNX, Espeak: f.Espeak, Model: f.Model, Threads: machine.Threads(0, 4)})
	}
	return kokoro.Load(kokoro.Spec{Library: f.ONNX, Espeak: f.Espeak, Model: f.Kokoro, Voice: f.Model, Threads: machine.Threads(0, 8)})
}
