package diagnose

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"jarvis/brain/llm"
	"jarvis/internal/app"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
)

// releaseAfter is how long after the last word the key is let go.
const releaseAfter = 300 * time.Millisecond

// harmless are the tools that change nothing outside the bench.
var harmless = []string{"get_datetime", "calculate", "set_timer", "list_timers", "cancel_timer", "get_battery_status"}

// Bench takes spoken turns with the user's settings, on data of its own, and with a stand-in for each sound device.
type Bench struct {
	core *app.Core
	dir  string
	room room
}

// OpenBench runs only the tools that change nothing outside it, and the language model only if asked to.
func OpenBench(ctx context.Context, h home.Home, settings config.Config, withModel bool) (*Bench, error) {
	dir, err := os.MkdirTemp("", "jarvis-bench-")
	if err != nil {
		return nil, err
	}
	settings.Speak.Muted = false
	settings.Listen.LowerOthers = false
	settings.MCP = nil
	b := &Bench{dir: dir}
	own := home.Home{SettingsDir: h.SettingsDir, DataDir: dir}
	b.core, err = app.Open(ctx, own, settings, app.Devices{Microphone: b.room.microphone, Speaker: silentSpeaker})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	brain := b.core.Brain
	brain.Gate.Lacks = func(tool string) error {
		if slices.Contains(harmless, tool) {
			return nil
		}
		return errors.New("that is not done in a benchmark")
	}
	if !withModel {
		brain.Agent.Model = func(context.Context) (llm.Endpoint, error) { return llm.Endpoint{}, errors.New("that needs a model") }
	}
	b.core.Go(brain.Run)
	if err := b.core.Engines.Warm(ctx); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Close deletes its data.
func (b *Bench) Close() {
	b.core.Close()
	os.RemoveAll(b.dir)
}

// Speech is a text in the chosen voice.
func (b *Bench) Speech(ctx context.Context, text string) (audio.Clip, error) {
	return b.core.Mouth.Render(ctx, text)
}

// Turn holds the key while a clip plays, and times each stage that the turn has.
func (b *Bench) Turn(ctx context.Context, clip audio.Clip) (heard string, times Times, err error) {
	clip = clip.Resample(audio.SpeechRate)
	speech, err := b.core.Ears.UpToLastWord(ctx, clip)
	if err != nil {
		return "", nil, err
	}
	held := make([]float32, len(speech)+audio.Count(releaseAfter))
	copy(held, clip.Samples)
	brain := b.core.Brain
	events, unsubscribe := brain.Bus.Subscribe()
	defer unsubscribe()
	defer context.AfterFunc(ctx, unsubscribe)()
	brain.Key(true)
	watch := stopwatch{times: Times{}}
	for e := range events {
		watch.note(e)
		switch body := e.Body.(type) {
		case event.Listening:
			<-b.room.play(held)
			watch.start(time.Now())
			brain.Key(false)
		case event.Heard:
			heard = body.Text
		case event.Approval, event.Speaking:
			brain.Halt()
		case event.Done:
			if body.Outcome == event.Unheard {
				err = fmt.Errorf("no speech was heard in %.1f s of sound", clip.Duration().Seconds())
			}
			return heard, watch.times, err
		}
	}
	return "", nil, ctx.Err()
}
