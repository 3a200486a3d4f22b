// Package system has the tools that read and set the state of the machine.
package system

import (
	"context"
	"fmt"

	"jarvis/act"
)

type battery struct {
	percent           int
	charging, plugged bool
}

// Battery is get_battery_status.
func Battery() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "get_battery_status", Description: "battery charge",
		Traits: act.Traits{Reads: true},
		Run: func(context.Context, act.None) (act.Result, error) {
			b, err := readBattery()
			return act.Result{Text: b.String()}, err
		},
	})
}

func (b *battery) String() string {
	if b == nil {
		return "This machine has no battery."
	}
	state := "not charging"
	if b.charging {
		state = "charging"
	} else if b.plugged {
		state = "plugged in, not charging"
	}
	return fmt.Sprintf("The battery is at %d%%, %s.", b.percent, state)
}
