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
	preferences := app.Preferences(h, config.Fixed(settings))
	values := preferences.Values()
	if c.Key == "" {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			fmt.Printf("%s = %s\n", key, values[key])
		}
		return nil
	}
	value, known := values[c.Key]
	if !known {
		return config.CheckKey(c.Key)
	}
	if c.Value == nil {
		_, err := fmt.Println(value)
		return err
	}
	if err := preferences.Set(c.Key, *c.Value); err != nil {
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
