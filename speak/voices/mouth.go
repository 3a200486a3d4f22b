package voices

import (
	"context"
	"sync"
	"time"

	"jarvis/internal/base/config"
	"jarvis/internal/os/sound"
	"jarvis/speak"
)

// Speaker returns a speaker on a device, or for nil on the one of the settings. It does not heed the mute.
func (v *Voices) Speaker(open speak.OpenDevice) *speak.Speaker {
	settings := v.options.Settings
	if open == nil {
		open = func(fill func([]float32)) (speak.Device, error) {
			return sound.Playback(settings().Speak.Device, speak.OutputRate, fill)
		}
	}
	speaker := speak.New(v.Synthesise, open)
	speaker.Volume = func() float32 { return float32(settings().Speak.Volume) / 100 }
	speaker.LeadIn = func() time.Duration { return time.Duration(settings().Speak.LeadInMS) * time.Millisecond }
	return speaker
}

// Mouth is a speaker with the mute and the tones that the settings ask for.
type Mouth struct {
	*speak.Speaker
	// Sounding is called as a reply begins to sound, with a context that ends with it. It may be nil.
	Sounding func(ctx context.Context, text string)

	settings func() config.Config

	mu     sync.Mutex
	device string
}

// Mouth returns one on a device, or for nil on the one of the settings.
func (v *Voices) Mouth(open speak.OpenDevice) *Mouth {
	return &Mouth{Speaker: v.Speaker(open), settings: v.options.Settings, device: v.options.Settings().Speak.Device}
}

// Say speaks, unless the user has muted Jarvis.
func (m *Mouth) Say(ctx context.Context, text string, started func()) error {
	if m.settings().Speak.Muted {
		return nil
	}
	sounding, end := context.WithCancel(ctx)
	defer end()
	return m.Speaker.Say(ctx, text, func() {
		if m.Sounding != nil {
			m.Sounding(sounding, text)
		}
		started()
	})
}

// CueListening tells that a recording has begun.
func (m *Mouth) CueListening(ctx context.Context) { m.cue(ctx, speak.CueListening) }

// CueHeard tells that it has ended.
func (m *Mouth) CueHeard(ctx context.Context) { m.cue(ctx, speak.CueHeard) }

// Hum tells that the model is at work.
func (m *Mouth) Hum(ctx context.Context) { m.cue(ctx, speak.CueThinking) }

func (m *Mouth) cue(ctx context.Context, cue speak.Cue) {
	s := m.settings().Speak
	if s.Cues && !s.Muted {
		_ = m.Play(ctx, cue) // the reply reports a speaker that fails
	}
}

// Ring sounds the alarm, also when Jarvis is muted.
func (m *Mouth) Ring(ctx context.Context) error { return m.Play(ctx, speak.CueAlarm) }

// Apply takes up a change of the device.
func (m *Mouth) Apply(s config.Speak) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.device != s.Device {
		m.device = s.Device
		m.Close()
	}
}
