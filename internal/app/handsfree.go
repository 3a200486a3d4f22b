package app

import (
	"jarvis/act/desktop/backend"
	"jarvis/act/screen"
	"jarvis/internal/base/event"
	"jarvis/internal/os/overlay"
)

// voiceControl is the ears' and the brain's halves of it, as one ability.Switch.
type voiceControl struct{ *Core }

func (v voiceControl) IsOn() bool { return v.Brain.IsHandsFree() }

func (v voiceControl) Set(on bool) error {
	err := v.handsFree.Set(on)
	if err == nil {
		v.Brain.SetHandsFree(on)
	}
	return err
}

// canvas returns an overlay of its own, or the page where the desktop allows none.
func (k *Toolkit) canvas(bus *event.Bus) *screen.Canvas {
	return &screen.Canvas{
		Session: k.Session, Overlay: &overlay.Overlay{}, Allows: backend.AllowsOverlay, Bus: bus,
		HasPage: func() bool { return k.Settings().Page.Enabled },
	}
}
