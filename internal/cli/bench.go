package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"jarvis/internal/app"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
)

type benchCommand struct {
	Files  []string `arg:"" optional:"" name:"file" help:"WAV files of commands. With none, the voice says some."`
	Rounds int      `default:"2" help:"How often each one is played."`
	Model  bool     `help:"Give what is no everyday command to the language model."`
	JSON   bool     `help:"Print an object for each stage."`
}

var benchCommands = []string{"What time is it?", "Set a timer for ten minutes.", "What is twelve times twelve?", "What's the date today?", "Cancel the timer."}

type stageTimes struct {
	Stage  string `json:"stage"`
	Turns  int    `json:"turns"`
	Median int64  `json:"median_ms"`
	P95    int64  `json:"p95_ms"`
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
	bench, err := app.OpenBench(ctx, h, settings, c.Model)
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
	all := map[string][]time.Duration{}
	for _, clip := range slices.Repeat(clips, c.Rounds) {
		heard, times, err := bench.Turn(ctx, clip)
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "%5d ms  %s\n", times[app.Stages[len(app.Stages)-1]].Milliseconds(), printable(heard))
		for stage, took := range times {
			all[stage] = append(all[stage], took)
		}
	}
	return c.print(all)
}

func (c benchCommand) print(all map[string][]time.Duration) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if !c.JSON {
		fmt.Fprintln(table, "STAGE\tTURNS\tMEDIAN\t95TH PERCENTILE")
	}
	for _, stage := range app.Stages {
		times := slices.Sorted(slices.Values(all[stage]))
		if len(times) == 0 {
			continue
		}
		s := stageTimes{stage, len(times), times[len(times)/2].Milliseconds(), times[(len(times)*95-1)/100].Milliseconds()}
		if !c.JSON {
			fmt.Fprintf(table, "%s\t%d\t%d ms\t%d ms\n", s.Stage, s.Turns, s.Median, s.P95)
		} else if err := printJSON(s); err != nil {
			return err
		}
	}
	return table.Flush()
}
