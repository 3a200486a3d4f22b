package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/lang"
	"jarvis/internal/diagnose"
	"jarvis/internal/os/pane"
)

type doctorCommand struct {
	SelfTest bool `help:"Do the main jobs in a window of its own, and print a report with nothing personal in it."`
}

func (c doctorCommand) Run(ctx context.Context, h home.Home, cache models.Cache) (err error) {
	if c.SelfTest {
		return selfTest(ctx, h, cache)
	}
	diagnose.Doctor(ctx, h, cache, func(f diagnose.Finding) {
		mark := "ok"
		if f.Err != nil {
			mark, f.Text = "warn", f.Err.Error()
		}
		if remedy := lang.Remedy(f.Err); remedy != "" {
			f.Text += ". In a terminal: " + remedy
		}
		if f.Err != nil && f.Vital {
			mark, err = "FAIL", errReported
		}
		fmt.Printf("%-4s  %-14s  %s\n", mark, f.Topic, f.Text)
	})
	return err
}

func selfTest(ctx context.Context, h home.Home, cache models.Cache) (failed error) {
	settings, err := config.Load(h.Settings())
	if err == nil {
		err = versionCommand{}.Run()
	}
	if err != nil {
		return err
	}
	fmt.Println(diagnose.System())
	err = diagnose.SelfTest(ctx, h, cache, settings, func(t diagnose.Trial) {
		mark, text := "ok", "works"
		if t.Skipped != "" {
			mark, text = "skip", t.Skipped
		} else if t.Fault != "" {
			mark, text, failed = "FAIL", t.Fault, errReported
		}
		fmt.Printf("%-4s  %-10s  %s\n", mark, t.Job, text)
	})
	return cmp.Or(err, failed)
}

type paneCommand struct {
	Spec string `arg:""`
}

func (c paneCommand) Run() error {
	var spec pane.Spec
	if err := json.Unmarshal([]byte(c.Spec), &spec); err != nil {
		return err
	}
	return pane.Serve(spec)
}
