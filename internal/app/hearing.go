package app

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"jarvis/act"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/os/mixer"
	"jarvis/internal/os/sound"
	"jarvis/listen"
)

// startHearing gives the tray program what only it has: follow-ups, and a microphone that is looked after.
func (r *resident) startHearing() {
	var inUse atomic.Value
	inUse.Store("")
	r.sounds.resident = true
	r.sounds.OnDevice(func(name string) {
		inUse.Store(name)
		r.bus.Publish(0, event.Microphone{Open: name != "", Name: name})
	})
	r.onClose(func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.endWatch()
	})
	r.background(func(ctx context.Context) {
		if _, err := os.Stat(r.home.Lowered()); err == nil {
			if err := mixer.Restore(r.home.Lowered()); err != nil {
				slog.Warn("other programs' sound may still be low", "error", err)
			}
		}
		for act.Sleep(ctx, 2*time.Second) == nil { // a microphone that was chosen by name may come and go
			if wanted, name := r.settings().Listen.Device, inUse.Load(); wanted != "" && name != "" {
				devices, err := sound.List(sound.Microphone)
				if chosen, _ := sound.Choose(devices, wanted); err == nil && chosen.Name != name {
					r.sounds.Reopen()
				}
			}
		}
	})
}

// applyHearing takes up a change of the devices, the name, or whether to listen for it.
func (r *resident) applyHearing(old, s config.Config) {
	if old.Speak.Device != s.Speak.Device {
		r.sounds.speaker.Close()
	}
	if old.Listen.Device != s.Listen.Device || old.Listen.Wake != s.Listen.Wake {
		r.sounds.Reopen()
	} else if old.Assistant.Name == s.Assistant.Name {
		return
	}
	r.endWatch()
	if r.trouble("name", nil); !s.Listen.Wake {
		r.sounds.Close()
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	r.endWatch = func() {
		cancel()
		watching.Wait()
	}
	watching.Go(func() {
		if err := bluetoothWarning(s.Listen); err != nil {
			r.bus.Publish(0, event.Notice{Title: "Your headset will sound worse", Text: act.Sentence(err.Error())})
		}
		r.sounds.Watch(ctx, listen.Watcher{
			Name:    listen.Name(s.Assistant.Name),
			Named:   func(hear heard.Hearing, waiting bool) { r.brain.Named(r.sounds.attentive(hear, waiting)) },
			Trouble: func(err error) { r.trouble("name", err) },
		})
	})
}

func bluetoothWarning(s config.Listen) error {
	if !s.Wake {
		return nil
	}
	devices, _ := sound.List(sound.Microphone) // having none is reported by whoever opens one
	if chosen, _ := sound.Choose(devices, s.Device); chosen.Bluetooth {
		return fmt.Errorf("listening for the name keeps the Bluetooth microphone “%s” open, which lowers the headset's sound quality; choose another microphone in the settings", chosen.Name)
	}
	return nil
}
