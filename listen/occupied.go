package listen

import (
	"sync"
	"time"
)

// occupation knows when the microphone's sound is not to be searched for the name: during a recording, and while
// Jarvis itself is speaking.
type occupation struct {
	mu            sync.Mutex
	users, rounds int
	speakers      int // those of the users whose sound lingers
	spokeAt       time.Time
	until         time.Time
}

// begin starts one that lasts until a while after end is called.
func (o *occupation) begin(while time.Duration) (end func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.users++
	o.rounds++
	if while > 0 {
		o.speakers++
	}
	return func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.users--
		if while > 0 {
			o.speakers, o.spokeAt = o.speakers-1, time.Now()
		}
		if until := time.Now().Add(while); until.After(o.until) {
			o.until = until
		}
	}
}

func (o *occupation) now() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.users > 0 || time.Now().Before(o.until)
}

// spokeWithin reports whether Jarvis is speaking, or was a moment ago.
func (o *occupation) spokeWithin(moment time.Duration) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.speakers > 0 || time.Since(o.spokeAt) < moment
}

// round changes whenever one begins.
func (o *occupation) round() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.rounds
}
