package config

import (
	"sync"
	"sync/atomic"
)

// Live is the settings that are in force.
type Live struct {
	// Reloaded is told how each Reload went. It may be nil, and is set before any use.
	Reloaded func(err error)

	path    string
	current atomic.Pointer[Config]
	reading sync.Mutex // so that an earlier reading cannot be put in force after a later one
}

// NewLive puts settings in force, until they are read again from path.
func NewLive(path string, settings Config) *Live {
	l := &Live{path: path}
	l.current.Store(&settings)
	return l
}

// Get returns the settings.
func (l *Live) Get() Config { return *l.current.Load() }

// Reload reads the settings again. If they are bad, the old ones stay.
func (l *Live) Reload() error {
	l.reading.Lock()
	settings, err := Load(l.path)
	if err == nil {
		l.current.Store(&settings)
	}
	l.reading.Unlock()
	if l.Reloaded != nil {
		l.Reloaded(err)
	}
	return err
}

// Fixed gives settings that never change.
func Fixed(settings Config) func() Config { return func() Config { return settings } }
