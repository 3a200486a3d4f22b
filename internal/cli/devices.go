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
	wanted := map[sound.Kind]string{sound.Microphone: settings.Listen.Device, sound.Speaker: settings.Speak.Device}
	for _, kind := range []sound.Kind{sound.Microphone, sound.Speaker} {
		devices, err := sound.List(kind)
		if err != nil {
			return err
		}
		chosen, _ := sound.Choose(devices, wanted[kind])
		for _, d := range devices {
			fmt.Fprintf(table, "%s\t%s\t%s\n", kind, printable(d.Name), deviceNotes(d, d == chosen))
		}
	}
	return table.Flush()
}

func deviceNotes(d sound.Info, inUse bool) string {
	var notes []string
	if inUse {
		notes = append(notes, "in use")
	}
	if d.Default {
		notes = append(notes, "default")
	}
	if d.Bluetooth {
		notes = append(notes, "Bluetooth")
	}
	return strings.Join(notes, ", ")
}

// lowerCommand is the process that keeps other programs quiet for as long as its standard input is open.
type lowerCommand struct {
	Own int `arg:""`
}

func (c lowerCommand) Run(ctx context.Context, h home.Home) error {
	return mixer.Lower(ctx, h.Lowered(), c.Own, os.Stdin)
}
