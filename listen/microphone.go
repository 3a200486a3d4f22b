package listen

import (
	"slices"
	"sync"
	"time"

	"jarvis/internal/base/audio"
)

// Device is an open microphone.
type Device interface {
	Name() string
	Close()
}

// OpenDevice opens a microphone that delivers mono samples at audio.SpeechRate.
type OpenDevice func(deliver func(samples []float32)) (Device, error)

const (
	// memory is how far back a recording can begin. It outlasts the checks of a name on a slow machine.
	memory = 10 * time.Second
	// A device is given this long for its first samples, and half of it between later ones.
	deviceTimeout = 4 * time.Second
)

// microphone keeps the device open between recordings, for a while. It holds the last moments of sound, and whatever a
// tap has not read yet, so nothing is lost while a model loads.
type microphone struct {
	open     OpenDevice
	changed  func(name string) // empty when it has closed
	activity activity

	life   sync.Mutex // guards the two below
	device Device
	closer *time.Timer

	flow     sync.Mutex // guards those below; taken by the sound thread
	frames   []*frame
	end      time.Duration // of the last frame
	partial  []float32     // the start of the next
	deadline time.Time     // for the next samples
	taps     []*tap
}

func (m *microphone) position() time.Duration {
	m.flow.Lock()
	defer m.flow.Unlock()
	return m.end
}

// start is where the frames that are held begin. The caller holds m.flow.
func (m *microphone) start() time.Duration { return m.end - time.Duration(len(m.frames))*frameTime }

// attach returns the sound from a position on, as far back as it is remembered. A sparing tap listens all day.
func (m *microphone) attach(from time.Duration, sparing bool) (*tap, error) {
	m.life.Lock()
	defer m.life.Unlock()
	if m.stalled() {
		m.closeDevice()
	}
	m.flow.Lock()
	t := &tap{mic: m, at: max(m.start(), from-from%frameTime), sparing: sparing, arrived: make(chan struct{}, 1)}
	m.taps = append(m.taps, t)
	m.flow.Unlock()
	if err := m.openDevice(); err != nil {
		m.remove(t)
		return nil, err
	}
	if m.closer != nil {
		m.closer.Stop()
	}
	t.name = m.device.Name()
	return t, nil
}

func (m *microphone) stalled() bool {
	m.flow.Lock()
	defer m.flow.Unlock()
	return !time.Now().Before(m.deadline)
}

func (m *microphone) openDevice() error {
	if m.device != nil {
		return nil
	}
	m.flow.Lock()
	m.deadline = time.Now().Add(deviceTimeout)
	m.flow.Unlock()
	device, err := m.open(m.deliver)
	if err == nil {
		m.device = device
		m.changed(device.Name())
	}
	return err
}

func (m *microphone) closeDevice() {
	if m.device == nil {
		return
	}
	m.device.Close()
	m.device = nil
	m.changed("")
	m.flow.Lock()
	defer m.flow.Unlock()
	m.partial = nil
	m.forget(0)
}

func (m *microphone) deliver(samples []float32) {
	m.flow.Lock()
	defer m.flow.Unlock()
	m.deadline = time.Now().Add(deviceTimeout / 2)
	m.partial = append(m.partial, samples...)
	for len(m.partial) >= frameSize {
		m.frames = append(m.frames, &frame{at: m.end, samples: slices.Clone(m.partial[:frameSize])})
		m.partial = m.partial[frameSize:]
		m.end += frameTime
	}
	m.forget(memory)
	for _, t := range m.taps {
		select {
		case t.arrived <- struct{}{}:
		default: // the sound thread must never wait
		}
	}
}

// forget drops the frames that are older than kept, unless a tap is still to read them. The caller holds m.flow.
func (m *microphone) forget(kept time.Duration) {
	from := m.end - kept
	for _, t := range m.taps {
		from = min(from, t.at)
	}
	from = max(from, m.start(), m.end-MaxDictation)
	old := (from - m.start()) / frameTime
	clear(m.frames[:old])
	m.frames = m.frames[old:]
}

// remove takes a tap away, and returns how many are left.
func (m *microphone) remove(t *tap) int {
	m.flow.Lock()
	defer m.flow.Unlock()
	m.taps = slices.DeleteFunc(m.taps, func(other *tap) bool { return other == t })
	return len(m.taps)
}

// detach ends a tap, and closes the device unless another is attached within linger.
func (m *microphone) detach(t *tap, linger time.Duration) {
	m.life.Lock()
	defer m.life.Unlock()
	if m.remove(t) > 0 {
		return
	}
	if m.closer != nil {
		m.closer.Stop()
	}
	if linger <= 0 {
		m.closeDevice()
	} else {
		m.closer = time.AfterFunc(linger, m.close)
	}
}

// close closes the device unless it is in use.
func (m *microphone) close() {
	m.life.Lock()
	defer m.life.Unlock()
	if m.remove(nil) == 0 {
		m.closeDevice()
	}
}

// peak is that of the last while of sound.
func (m *microphone) peak(while time.Duration) (peak float32) {
	m.flow.Lock()
	defer m.flow.Unlock()
	for _, f := range m.frames[max(0, len(m.frames)-int(while/frameTime)):] {
		peak = max(peak, audio.Peak(f.samples))
	}
	return peak
}

func (m *microphone) isOpen() bool {
	m.life.Lock()
	defer m.life.Unlock()
	return m.device != nil
}

// reopen moves the taps to whichever device would be opened now.
func (m *microphone) reopen() {
	m.life.Lock()
	defer m.life.Unlock()
	m.closeDevice()
	if m.remove(nil) > 0 {
		_ = m.openDevice() // the taps find that no sound comes, and report that
	}
}
