package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"jarvis/internal/app"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/control"
)

type settingsCommand struct {
	Key   string  `arg:"" optional:"" help:"Such as listen.wake, or autostart. With none, all are listed."`
	Value *string `arg:"" optional:"" help:"The new value. With none, the present one is printed."`
}

func (c settingsCommand) Run(h home.Home, settings config.Config) error {
	values := app.Values(settings)
	if c.Key == "" {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			fmt.Printf("%s = %s\n", key, values[key])
		}
		return nil
	}
	if value, known := values[c.Key]; !known {
		return config.CheckKey(c.Key)
	} else if c.Value == nil {
		_, err := fmt.Println(value)
		return err
	}
	if err := app.Change(h, settings, c.Key, *c.Value); err != nil {
		return err
	}
	return inform(h, control.Reload)
}

// inform tells the running copy of a change, if one runs.
func inform(h home.Home, verb control.Verb) error {
	if _, err := tell(h, verb); !errors.Is(err, control.ErrNotRunning) {
		return err
	}
	return nil
}
