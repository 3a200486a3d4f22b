package hotkey

import (
	"sync"
	"time"

	"jarvis/internal/base/keys"
)

// settle is how long after a release a key-down is still taken for the hold's auto-repeat.
const settle = 40 * time.Millisecond

// hold is shared by the chords of one key. When a modifier goes up early, the key's auto-repeat would press another of them.
type hold struct {
	active   bool
	released time.Time
}

var (
	holdsLock sync.Mutex
	holds     = map[keys.Key]*hold{}
)

func holdOf(key keys.Key) *hold {
	holdsLock.Lock()
	defer holdsLock.Unlock()
	if holds[key] == nil {
		holds[key] = &hold{}
	}
	return holds[key]
}

// begin reports whether a key-down is a new press.
func (h *hold) begin(isDown func() bool) bool {
	holdsLock.Lock()
	defer holdsLock.Unlock()
	if h.active || (time.Since(h.released) <= settle && !isDown()) {
		return false
	}
	h.active = true
	return true
}

func (h *hold) end() {
	holdsLock.Lock()
	defer holdsLock.Unlock()
	h.active, h.released = false, time.Now()
}
