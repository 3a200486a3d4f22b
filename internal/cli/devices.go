package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/os/mixer"
	"jarvis/internal/os/sound"
)

type devicesCommand struct{}

func (devicesCommand) Run(settings config.Config) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, kind := range []sound.Kind{sound.Microphone, sound.Speaker} {
		devices, err := sound.List(kind)
		if err != nil {
			return err
		}
		chosen, _ := sound.Choose(devices, map[sound.Kind]string{sound.Microphone: settings.Listen.Device, sound.Speaker: settings.Speak.Device}[kind])
		for _, d := range devices {
			var notes []string
			for i, holds := range []bool{d == chosen, d.Default, d.Bluetooth} {
				if holds {
					notes = append(notes, []string{"in use", "default", "Bluetooth"}[i])
				}
			}
			fmt.Fprintf(table, "%s\t%s\t%s\n", kind, printable(d.Name), strings.Join(notes, ", "))
		}
	}
	return table.Flush()
}

// lowerCommand is the process that keeps other programs quiet for as long as its standard input is open.
type lowerCommand struct {
	Own int `arg:""`
}

func (c lowerCommand) Run(ctx context.Context, h home.Home) error {
	return mixer.Lower(ctx, h.Lowered(), c.Own, os.Stdin)
}
