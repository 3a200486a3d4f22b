// Package system has the tools that read and set the state of the machine.
package system

import (
	"context"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

type battery struct {
	percent           int
	charging, plugged bool
}

// Battery is get_battery_status.
func Battery() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "get_battery_status", Description: "battery charge",
		Traits: act.Traits{Reads: true, Answers: true},
		Run: func(context.Context, act.None) (act.Result, error) {
			b, err := readBattery()
			return act.Result{Reply: b.reply()}, err
		},
	})
}

func (b *battery) reply() lang.Phrase {
	switch {
	case b == nil:
		return replies.Say("battery.none")
	case b.charging:
		return replies.Say("battery.charging").Int("percent", b.percent)
	case b.plugged:
		return replies.Say("battery.plugged").Int("percent", b.percent)
	}
	return replies.Say("battery.draining").Int("percent", b.percent)
}
