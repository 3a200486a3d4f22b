package app

import (
	"jarvis/act"
	"jarvis/act/apps"
	"jarvis/act/clock"
	"jarvis/act/desktop"
	"jarvis/act/keyboard"
	"jarvis/act/screen"
	"jarvis/act/system"
)

// toolkit is what the tools work with. Making the tools touches none of it.
type toolkit struct {
	session *desktop.Session
	timers  *clock.Timers
}

func (k toolkit) tools() []act.Tool {
	return append([]act.Tool{
		keyboard.TypeText(k.session), screen.Screenshot(k.session), apps.Open(k.session), clock.Datetime(), system.Battery(),
	}, k.timers.Tools()...)
}

// Tools lists the built-in tools, for showing only.
func Tools() []act.Tool { return toolkit{}.tools() }
