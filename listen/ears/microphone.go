package ears

import (
	"fmt"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/os/sound"
	"jarvis/listen"
)

// Listener returns a listener on a microphone, or for nil on the one of the settings.
func (m *Models) Listener(open listen.OpenDevice) *listen.Listener {
	if open == nil {
		open = m.openMicrophone
	}
	return listen.NewListener(open, m, func() listen.Settings {
		s := m.settings().Listen
		return listen.Settings{
			Pause:      time.Duration(s.PauseMS) * time.Millisecond,
			Limit:      seconds(s.MaxSeconds),
			Linger:     seconds(s.CloseMicAfterSeconds),
			Vocabulary: m.Vocabulary,
		}
	})
}

func (m *Models) openMicrophone(deliver func([]float32)) (listen.Device, error) {
	s, period := m.settings().Listen, sound.Period
	if s.Wake {
		period = sound.SparingPeriod
	}
	return sound.Capture(s.Device, audio.SpeechRate, period, deliver)
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

// BluetoothWarning says when the settings would spoil a headset's sound.
func BluetoothWarning(s config.Listen) error { return bluetoothWarning(thisSystem{}, s) }

func bluetoothWarning(on system, s config.Listen) error {
	if !s.Wake {
		return nil
	}
	devices, _ := on.microphones() // having none is reported by whoever opens one
	chosen, _ := sound.Choose(devices, s.Device)
	if !chosen.Bluetooth {
		return nil
	}
	return fmt.Errorf("listening for the name keeps the Bluetooth microphone “%s” open, which lowers the headset's sound quality; "+
		"choose another microphone in the settings", chosen.Name)
}
