package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"jarvis/brain/llm"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/listen"
	"jarvis/speak"
)

// Stages are those of a turn, in order. The last two are sums.
var Stages = []string{"end of speech", "recognition", "decision", "action", "first sound", "release to action", "release to sound"}

// releaseAfter is how long after the last word the key is let go.
const releaseAfter = 300 * time.Millisecond

// Bench takes spoken turns with the user's settings, on data of its own, and with a stand-in for each sound device.
type Bench struct {
	*core
	room room
}

// OpenBench runs only the tools that change nothing outside it, and the language model only if asked to.
func OpenBench(ctx context.Context, h home.Home, settings config.Config, withModel bool) (*Bench, error) {
	dir, err := os.MkdirTemp("", "jarvis-bench-")
	if err != nil {
		return nil, err
	}
	scratch, b := home.Home{SettingsDir: h.SettingsDir, DataDir: dir}, &Bench{}
	if err = os.Mkdir(scratch.RunDir(), 0o700); err == nil {
		b.core, err = openCore(ctx, scratch)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	settings.Speak.Muted, settings.Listen.LowerOthers, settings.MCP = false, false, nil
	b.current.Store(&settings)
	b.engines.capture = func(deliver func([]float32)) (listen.Device, error) {
		return every20ms(func() { deliver(b.room.next()) }), nil
	}
	b.engines.playback = func(fill func([]float32)) (speak.Device, error) {
		return every20ms(func() { fill(make([]float32, speak.OutputRate/50)) }), nil
	}
	b.brain.Gate.Lacks = func(tool string) error {
		if slices.Contains([]string{"get_datetime", "calculate", "set_timer", "list_timers", "cancel_timer", "get_battery_status"}, tool) {
			return nil
		}
		return errors.New("that is not done in a benchmark")
	}
	if !withModel {
		b.brain.Agent.Model = func(context.Context) (llm.Endpoint, error) { return llm.Endpoint{}, errors.New("that needs a model") }
	}
	b.background(b.brain.Run)
	if err := b.engines.Warm(ctx); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Close deletes its data.
func (b *Bench) Close() {
	b.close()
	os.RemoveAll(b.home.DataDir)
}

// Speech is a text in the chosen voice.
func (b *Bench) Speech(ctx context.Context, text string) (audio.Clip, error) {
	return b.sounds.speaker.Render(ctx, text)
}

// Turn holds the key while a clip plays, and times each of the Stages that the turn has.
func (b *Bench) Turn(ctx context.Context, clip audio.Clip) (heard string, times map[string]time.Duration, err error) {
	clip = clip.Resample(audio.SpeechRate)
	speech, err := b.sounds.UpToLastWord(ctx, clip)
	if err != nil {
		return "", nil, err
	}
	held := make([]float32, len(speech)+audio.Count(releaseAfter))
	copy(held, clip.Samples)
	events, unsubscribe := b.bus.Subscribe()
	defer unsubscribe()
	defer context.AfterFunc(ctx, unsubscribe)()
	b.brain.Key(true)
	var released, last time.Time
	times = map[string]time.Duration{}
	lap := func(stage string, e event.Event) {
		if _, timed := times[stage]; !timed {
			times[stage], last = e.Time.Sub(last), e.Time
		}
	}
	for e := range events {
		switch body := e.Body.(type) {
		case event.Listening:
			<-b.room.play(held)
			released, last = time.Now(), time.Now()
			b.brain.Key(false)
		case event.Transcribing:
			lap(Stages[0], e)
		case event.Heard:
			heard = body.Text
			lap(Stages[1], e)
		case event.Executing, event.Partial, event.Response, event.Error, event.Approval:
			if lap(Stages[2], e); e.Type() == "approval" {
				b.brain.Halt()
			}
		case event.ToolResult:
			lap(Stages[3], e)
			times[Stages[5]] = last.Sub(released)
		case event.Speaking:
			lap(Stages[4], e)
			times[Stages[6]] = last.Sub(released)
			b.brain.Halt()
		case event.Done:
			if body.Outcome == event.Unheard {
				err = fmt.Errorf("no speech was heard in %.1f s of sound", clip.Duration().Seconds())
			}
			return heard, times, err
		}
	}
	return "", nil, ctx.Err()
}
