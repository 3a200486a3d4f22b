package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"jarvis/brain/eval"
	"jarvis/installer/models"
	"jarvis/internal/app"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
)

type evalCommand struct {
	Kinds []string `arg:"" optional:"" name:"kind" help:"Only these kinds: single, steps, corrections, chat, hinglish, planted."`
	JSON  bool     `help:"Print an object for each request instead of the table."`
}

func (c evalCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	scratch, err := app.OpenScratch(ctx, h, cache, settings)
	if err != nil {
		return err
	}
	defer scratch.Close()
	fmt.Fprintln(os.Stderr, "The requests are model-written. Desktop and web tools are recorded, not performed.")
	var results []eval.Result
	err = scratch.Bench().Run(ctx, c.Kinds, func(r eval.Result) {
		if results = append(results, r); c.JSON {
			_ = printJSON(r) // a closed output ends the program by itself
			return
		}
		fmt.Fprintf(os.Stderr, "%-4s  %s  %.200q → %.100s\n", map[bool]string{true: "ok", false: "FAIL"}[r.Success], r.Request, r.Calls, printable(r.Reply))
	})
	if err != nil || c.JSON {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "kind\trequests\tfirst step right\tsuccess\tsteps\ttokens read\ttokens written\tseconds\t")
	row := func(name string, belongs func(eval.Result) bool) {
		var n, first, success, steps, read, written float64
		var took time.Duration
		count := map[bool]float64{true: 1}
		for _, r := range results {
			if belongs(r) {
				n, first, success, took = n+1, first+count[r.FirstRight], success+count[r.Success], took+r.Time
				steps, read, written = steps+float64(r.Steps), read+float64(r.Read), written+float64(r.Generated)
			}
		}
		if n > 0 {
			fmt.Fprintf(table, "%s\t%.0f\t%.0f%%\t%.0f%%\t%.1f\t%.0f\t%.0f\t%.1f\t\n", name, n, 100*first/n, 100*success/n, steps/n, read/n, written/n, took.Seconds()/n)
		}
	}
	for _, kind := range slices.CompactFunc(slices.Clone(results), func(a, b eval.Result) bool { return a.Kind == b.Kind }) {
		row(kind.Kind, func(r eval.Result) bool { return r.Kind == kind.Kind })
	}
	row("all English", func(r eval.Result) bool { return r.Kind != "hinglish" })
	return table.Flush()
}
