package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"jarvis/brain/eval"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/diagnose"
)

type evalCommand struct {
	Kinds []string `arg:"" optional:"" name:"kind" help:"Only these kinds: single, steps, corrections, chat, hinglish, planted."`
	JSON  bool     `help:"Print an object for each request instead of the table."`
}

func (c evalCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	scratch, err := diagnose.OpenScratch(ctx, h, cache, settings)
	if err != nil {
		return err
	}
	defer scratch.Close()
	fmt.Fprintln(os.Stderr, "The requests are model-written. Desktop and web tools are recorded, not performed.")
	var results []eval.Result
	err = scratch.Bench().Run(ctx, c.Kinds, func(r eval.Result) {
		results = append(results, r)
		c.show(r)
	})
	if err != nil || c.JSON {
		return err
	}
	return printScores(os.Stdout, results)
}

func (c evalCommand) show(r eval.Result) {
	if c.JSON {
		_ = printJSON(r) // a closed output ends the program by itself
		return
	}
	mark := "FAIL"
	if r.Success {
		mark = "ok"
	}
	fmt.Fprintf(os.Stderr, "%-4s  %s  %.200q → %.100s\n", mark, r.Request, r.Calls, printable(r.Reply))
}

func printScores(out io.Writer, results []eval.Result) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "kind\trequests\tfirst step right\tsuccess\tsteps\ttokens read\ttokens written\tseconds\t")
	var kinds []string
	scores := map[string]score{}
	var english score
	for _, r := range results {
		if !slices.Contains(kinds, r.Kind) {
			kinds = append(kinds, r.Kind)
		}
		scores[r.Kind] = scores[r.Kind].plus(r)
		if r.Kind != "hinglish" {
			english = english.plus(r)
		}
	}
	for _, kind := range kinds {
		scores[kind].print(table, kind)
	}
	english.print(table, "all English")
	return table.Flush()
}

// score is the sums of some results.
type score struct {
	requests, firstRight, successes float64
	steps, read, written            float64
	took                            time.Duration
}

func (s score) plus(r eval.Result) score {
	s.requests++
	if r.FirstRight {
		s.firstRight++
	}
	if r.Success {
		s.successes++
	}
	s.steps += float64(r.Steps)
	s.read += float64(r.Read)
	s.written += float64(r.Generated)
	s.took += r.Time
	return s
}

func (s score) print(table io.Writer, name string) {
	n := s.requests
	if n == 0 {
		return
	}
	fmt.Fprintf(table, "%s\t%.0f\t%.0f%%\t%.0f%%\t%.1f\t%.0f\t%.0f\t%.1f\t\n",
		name, n, 100*s.firstRight/n, 100*s.successes/n, s.steps/n, s.read/n, s.written/n, s.took.Seconds()/n)
}
