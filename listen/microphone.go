package listen

import (
	"slices"
	"sync"
	"time"

	"jarvis/internal/audio"
)

// Device is an open microphone.
type Device interface {
	Name() string
	Close()
}

// OpenDevice opens a microphone that delivers mono samples at audio.SpeechRate.
type OpenDevice func(deliver func(samples []float32)) (Device, error)

// preRoll is how much sound from before the key press a recording starts with, when the device was open.
const preRoll = 300 * time.Millisecond

// microphone keeps the device open between recordings, for a while, and holds the last moments of sound.
type microphone struct {
	open OpenDevice

	life   sync.Mutex // guards the three below
	device Device
	users  int
	closer *time.Timer

	flow   sync.Mutex // guards the two below; taken by the sound thread
	recent []float32
	taker  chan []float32
}

// tap is one recording's view of the microphone.
type tap struct {
	name    string
	before  []float32 // the pre-roll
	samples chan []float32
}

func (m *microphone) attach() (tap, error) {
	m.life.Lock()
	defer m.life.Unlock()
	// Room for a minute of sound, since the first recording also waits for the models to load.
	t := tap{samples: make(chan []float32, 3000)}
	m.flow.Lock()
	t.before, m.taker = slices.Clone(m.recent), t.samples
	m.flow.Unlock()
	if m.device == nil {
		device, err := m.open(m.deliver)
		if err != nil {
			return tap{}, err
		}
		m.device = device
	}
	m.users++
	if m.closer != nil {
		m.closer.Stop()
	}
	t.name = m.device.Name()
	return t, nil
}

func (m *microphone) deliver(samples []float32) {
	m.flow.Lock()
	defer m.flow.Unlock()
	m.recent = append(m.recent, samples...)
	m.recent = m.recent[max(0, len(m.recent)-audio.Count(preRoll)):]
	if m.taker != nil {
		select {
		case m.taker <- slices.Clone(samples):
		default: // the sound thread must never wait
		}
	}
}

// detach ends a recording, and closes the device unless another begins within linger.
func (m *microphone) detach(t tap, linger time.Duration) {
	m.life.Lock()
	defer m.life.Unlock()
	m.flow.Lock()
	if m.taker == t.samples {
		m.taker = nil
	}
	m.flow.Unlock()
	m.users--
	if linger == 0 {
		m.closeUnused()
		return
	}
	if m.closer != nil {
		m.closer.Stop()
	}
	m.closer = time.AfterFunc(linger, m.close)
}

func (m *microphone) close() {
	m.life.Lock()
	defer m.life.Unlock()
	m.closeUnused()
}

func (m *microphone) closeUnused() {
	if m.device == nil || m.users > 0 {
		return
	}
	m.device.Close()
	m.device = nil
	m.flow.Lock()
	defer m.flow.Unlock()
	m.recent = nil
}
