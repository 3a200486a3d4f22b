package diagnose

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/listen"
	"jarvis/speak/system"
)

// aCommand is in the system's voice. Without one, silence serves, since most of the time is the encoder's.
func aCommand(ctx context.Context) []float32 {
	clip, err := system.Synthesise(ctx, "Set a timer for ten minutes.", 1)
	if err != nil {
		return make([]float32, 2*audio.SpeechRate)
	}
	return clip.Resample(audio.SpeechRate).Samples
}

// timeCommand takes the quickest of three tries.
func timeCommand(ctx context.Context, r listen.Recogniser, speech []float32) (time.Duration, error) {
	quickest := time.Duration(math.MaxInt64)
	for range 3 {
		start := time.Now()
		if _, err := r.Recognise(ctx, speech, listen.Options{Quick: true}); err != nil {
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
}{
	{name: "whisper-large-v3-turbo", cost: 20},
	{name: "whisper-small", cost: 3.5},
	{name: "whisper-base", cost: 1},
	{name: "whisper-tiny", cost: 0.5},
}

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

func hasVulkan() bool {
	drivers, _ := filepath.Glob("/dev/dri/renderD*")
	_, absent := os.Stat(os.Getenv("SystemRoot") + `\System32\vulkan-1.dll`)
	return len(drivers) > 0 || absent == nil
}

// gpuAdvice is for a machine that has a Vulkan driver and does not use it.
func gpuAdvice(gpuServer string, hasVulkan bool) string {
	switch {
	case gpuServer != "":
		return "; on the GPU, through " + gpuServer
	case hasVulkan:
		return "; this machine has a GPU, so try llama.cpp's Vulkan build: unpack it and name its llama-server in [model] gpu_server"
	}
	return ""
}
