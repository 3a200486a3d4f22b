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
	until         time.Time
}

// begin starts one that lasts until a while after end is called.
func (o *occupation) begin(while time.Duration) (end func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.users++
	o.rounds++
	return func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.users--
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

// round changes whenever one begins.
func (o *occupation) round() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.rounds
}
