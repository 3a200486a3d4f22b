package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/diagnose"
)

type benchCommand struct {
	Files  []string `arg:"" optional:"" name:"file" help:"WAV files of commands. With none, the voice says some."`
	Rounds int      `default:"2" help:"How often each one is played."`
	Model  bool     `help:"Give what is no everyday command to the language model."`
	JSON   bool     `help:"Print an object for each stage."`
}

var benchCommands = []string{
	"What time is it?", "Set a timer for ten minutes.", "What is twelve times twelve?", "What's the date today?", "Cancel the timer.",
}

func (c benchCommand) Validate() error {
	if c.Rounds < 1 || c.Rounds > 1000 {
		return fmt.Errorf("--rounds is %d, but must be from 1 to 1000", c.Rounds)
	}
	return nil
}

func (c benchCommand) Run(ctx context.Context, h home.Home, settings config.Config) error {
	var clips []audio.Clip
	for _, file := range c.Files {
		clip, err := audio.ReadWAV(file)
		if err != nil {
			return err
		}
		clips = append(clips, clip)
	}
	bench, err := diagnose.OpenBench(ctx, h, settings, c.Model)
	if err != nil {
		return err
	}
	defer bench.Close()
	for i := 0; len(c.Files) == 0 && i < len(benchCommands); i++ {
		clip, err := bench.Speech(ctx, benchCommands[i])
		if err != nil {
			return err
		}
		clips = append(clips, clip)
	}
	var turns []diagnose.Times
	for _, clip := range slices.Repeat(clips, c.Rounds) {
		heard, times, err := bench.Turn(ctx, clip)
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "%5d ms  %s\n", times[diagnose.ReleaseToSound].Milliseconds(), printable(heard))
		turns = append(turns, times)
	}
	return c.print(diagnose.Summarise(turns))
}

func (c benchCommand) print(stages []diagnose.Summary) error {
	if c.JSON {
		for _, s := range stages {
			if err := printJSON(s); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "STAGE\tTURNS\tMEDIAN\t95TH PERCENTILE")
	for _, s := range stages {
		fmt.Fprintf(table, "%s\t%d\t%d ms\t%d ms\n", s.Stage, s.Turns, s.Median, s.P95)
	}
	return table.Flush()
}
