package ears

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/service"
	"jarvis/internal/os/sound"
	"jarvis/listen"
)

// devicePoll is how often a microphone that was chosen by name is looked for, since it may come and go.
const devicePoll = 2 * time.Second

// Vigil is what only a program that stays has: the name, follow-ups, and a microphone that is looked after.
type Vigil struct {
	ears    *Ears
	bus     *event.Bus
	named   func(hear heard.Hearing)
	trouble func(err error)
	inUse   atomic.Value // the open microphone's name

	mu       sync.Mutex // guards those below
	inForce  config.Config
	watching service.Group
	ended    bool
}

// Stay must come before any use of the ears. Named begins a turn, and trouble is told why the name cannot be heard.
func (e *Ears) Stay(bus *event.Bus, named func(hear heard.Hearing), trouble func(err error)) *Vigil {
	v := &Vigil{ears: e, bus: bus, named: named, trouble: trouble}
	v.inUse.Store("")
	e.stays = true
	e.OnDevice(func(name string) {
		v.inUse.Store(name)
		bus.Publish(0, event.Microphone{Open: name != "", Name: name})
	})
	return v
}

// Run looks after the microphone until ctx ends. Lowered is the journal of other programs' levels.
func (v *Vigil) Run(ctx context.Context, lowered string) {
	defer v.end()
	restoreOthers(lowered)
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(devicePoll):
			v.followDevice()
		}
	}
}

func (v *Vigil) end() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.ended = true
	v.watching.Close()
}

func (v *Vigil) followDevice() {
	wanted, inUse := v.ears.settings().Listen.Device, v.inUse.Load()
	if wanted == "" || inUse == "" {
		return
	}
	devices, err := v.ears.system.microphones()
	chosen, _ := sound.Choose(devices, wanted)
	if err == nil && chosen.Name != inUse {
		v.ears.Reopen()
	}
}

// Apply takes up a change of the microphone, the name, or whether to listen for it.
func (v *Vigil) Apply(s config.Config) {
	v.mu.Lock()
	defer v.mu.Unlock()
	old := v.inForce
	v.inForce = s
	reopen := old.Listen.Device != s.Listen.Device || old.Listen.Wake != s.Listen.Wake
	if v.ended || (!reopen && old.Assistant.Name == s.Assistant.Name) {
		return
	}
	if reopen {
		v.ears.Reopen()
	}
	v.watching.Close()
	v.trouble(nil)
	if s.Listen.Wake {
		v.watching.Go(func(ctx context.Context) { v.watch(ctx, s) })
	} else {
		v.ears.Close()
	}
}

func (v *Vigil) watch(ctx context.Context, s config.Config) {
	if err := bluetoothWarning(v.ears.system, s.Listen); err != nil {
		text := lang.Sentence(lang.Explain(err)).In(lang.English)
		v.bus.Publish(0, event.Notice{Title: "Your headset will sound worse", Text: text})
	}
	v.ears.Watch(ctx, listen.Watcher{
		Name:    listen.Name(s.Assistant.Name),
		Named:   func(hear heard.Hearing, waiting bool) { v.named(v.ears.attentive(hear, waiting)) },
		Trouble: v.trouble,
	})
}
