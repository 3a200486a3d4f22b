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
	Kinds  []string `arg:"" optional:"" name:"kind" help:"Only these kinds: single, steps, corrections, chat, hinglish, planted."`
	Held   bool     `help:"Run the 40 requests that are kept out of tuning, in place of the other 80."`
	Choose bool     `help:"Try both profiles on a few requests, and put the better one into the settings."`
	JSON   bool     `help:"Print an object for each request instead of the table."`
}

func (c evalCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	fmt.Fprintln(os.Stderr, "The requests are model-written. Desktop and web tools are recorded, not performed.")
	if c.Choose {
		return c.choose(ctx, h, cache, settings)
	}
	results, err := c.measure(ctx, h, cache, settings)
	if err != nil || c.JSON {
		return err
	}
	return printScores(os.Stdout, results)
}

// fewRequests of each kind are enough to tell the profiles apart.
const fewRequests = 4

func (c evalCommand) measure(ctx context.Context, h home.Home, cache models.Cache, s config.Config) (results []eval.Result, _ error) {
	scratch, err := diagnose.OpenScratch(ctx, h, cache, s)
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	bench := scratch.Bench()
	if bench.Held = c.Held; c.Choose {
		bench.Most = fewRequests
	}
	err = bench.Run(ctx, c.Kinds, func(r eval.Result) {
		results = append(results, r)
		c.show(r)
	})
	return results, err
}

// choose takes the small profile only if that does better, since it keeps a model from long tasks.
func (c evalCommand) choose(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	best, most := "", -1
	for _, settings.Model.Profile = range []string{"capable", "small"} {
		results, err := c.measure(ctx, h, cache, settings)
		if err != nil {
			return err
		}
		all := len(results)
		successes := len(slices.DeleteFunc(results, func(r eval.Result) bool { return !r.Success }))
		fmt.Printf("%s: %d of %d\n", settings.Model.Profile, successes, all)
		if successes > most {
			best, most = settings.Model.Profile, successes
		}
	}
	fmt.Printf("[model] profile = %q\n", best)
	return config.Set(h.Settings(), "model.profile", best)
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
