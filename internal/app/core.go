// Package app joins the parts into a program.
package app

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"gopkg.in/natefinch/lumberjack.v2"

	"jarvis/act"
	"jarvis/brain"
	"jarvis/brain/persona"
	"jarvis/installer/fetch"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/base/store"
)

// core is everything but the key and the views. The tray program hosts one, and so does a command when no copy runs.
type core struct {
	home     home.Home
	current  atomic.Pointer[config.Config]
	bus      event.Bus
	store    *store.Store
	engines  *Engines
	language *language
	toolkit  toolkit
	sounds   *sounds
	brain    *brain.Brain
	applied  func() error // takes up settings that a tool has changed
	closers  []func()     // run in reverse

	troubled sync.Mutex
	troubles map[string]string // by topic
}

func (c *core) settings() config.Config { return *c.current.Load() }

func (c *core) onClose(f func()) { c.closers = append(c.closers, f) }

// background runs f until the core closes.
func (c *core) background(f func(ctx context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { f(ctx) })
	c.onClose(func() {
		cancel()
		running.Wait()
	})
}

// follow has f read the events until the core closes.
func (c *core) follow(f func(events <-chan event.Event)) {
	events, unsubscribe := c.bus.Subscribe()
	c.background(func(ctx context.Context) {
		context.AfterFunc(ctx, unsubscribe)
		f(events)
	})
}

func (c *core) close() {
	for _, f := range slices.Backward(c.closers) {
		f()
	}
}

func openCore(ctx context.Context, h home.Home) (_ *core, err error) {
	c := &core{home: h, troubles: map[string]string{}}
	defer func() {
		if err != nil {
			c.close()
		}
	}()
	// The system drops the lock when the process ends, however it ends, so there is never a stale one.
	lock := flock.New(h.Lock())
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, errLocked
	}
	c.onClose(func() { lock.Close() })
	log := &lumberjack.Logger{Filename: h.Log(), MaxSize: 1, MaxBackups: 2} // megabytes
	slog.SetDefault(slog.New(slog.NewTextHandler(log, nil)))
	c.onClose(func() { log.Close() })

	settings, err := config.Load(h.Settings())
	if err != nil {
		return nil, err
	}
	c.current.Store(&settings)
	if c.store, err = store.Open(ctx, h.Database()); err != nil {
		return nil, err
	}
	c.onClose(func() { c.store.Close() })
	c.follow(c.keepHistory)
	return c, c.wire()
}

func (c *core) wire() error {
	cache, err := models.Open()
	if err != nil {
		return err
	}
	cache.Progress = c.progress()
	life, end := context.WithCancel(context.Background())
	c.onClose(end)
	c.engines = NewEngines(life, c.home, cache, c.settings)
	c.engines.VoiceTrouble = func(err error) { c.trouble("voice", err) }
	c.language = newLanguage(c.engines, c.home.Prefixes())
	c.language.gpuTrouble = func(err error) { c.trouble("gpu", err) }
	c.onClose(c.language.server.Close)

	if err := persona.Install(c.home.SettingsDir); err != nil {
		return err
	}
	c.applied = c.reload
	c.toolkit = newToolkit(c.home, c.language, c.store, func() error { return c.applied() }, func(err error) { c.trouble("commands", err) })
	servers := newServers(c.settings, func(server string, err error) {
		if err != nil {
			err = fmt.Errorf("the MCP server %s cannot be used: %w", server, err)
		}
		c.trouble("mcp "+server, err)
	})
	c.onClose(servers.Close)
	gate := c.toolkit.gate(servers)
	c.sounds = &sounds{Listener: c.engines.Listener(), speaker: c.engines.Speaker(), settings: c.settings, stop: func() { c.brain.Stop() }}
	c.onClose(c.sounds.close)
	c.brain = brain.New(brain.Parts{
		Bus: &c.bus, Hearer: c.sounds, Voice: c.sounds, Reflex: c.toolkit.Reflex, Gate: gate, Begin: c.toolkit.session.Pin,
		Agent: c.toolkit.agent(gate), Phrase: c.toolkit.phrase, Language: c.toolkit.speaks,
		Replacements:  func() map[string]string { return c.settings().Dictate.Replace },
		LastDictation: c.toolkit.dictated,
		Hushed: func() {
			if err := c.toolkit.timers.Dismiss(life); err != nil {
				slog.Error("dismissing the timers", "error", err)
			}
		},
	})
	c.follow(c.watchCorner)
	c.follow(c.answerByKey)
	return nil
}

// progress publishes downloads a few times a second.
func (c *core) progress() fetch.Progress {
	var last atomic.Int64
	return func(task string, done, total int64) {
		if now := time.Now().UnixMilli(); done == total || now-last.Load() > 200 {
			last.Store(now)
			c.bus.Publish(0, event.Progress{Task: task, Done: done, Total: total})
		}
	}
}

// trouble raises or, with no error, clears a lasting fault.
func (c *core) trouble(topic string, err error) {
	t := event.Trouble{Topic: topic}
	if err != nil {
		t.Message = act.Sentence(err.Error())
	}
	c.troubled.Lock()
	defer c.troubled.Unlock()
	if c.troubles[topic] != t.Message {
		c.troubles[topic] = t.Message
		warn(err)
		c.bus.Publish(0, t)
	}
}

// reload reads the settings again. If they are bad, the old ones stay.
func (c *core) reload() error {
	settings, err := config.Load(c.home.Settings())
	if err == nil {
		c.current.Store(&settings)
	}
	return err
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }
