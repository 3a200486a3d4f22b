package diagnose

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"jarvis/act/paths"
	"jarvis/brain/eval"
	"jarvis/installer/models"
	"jarvis/internal/app"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/service"
	"jarvis/internal/base/store"
	"jarvis/internal/base/trouble"
)

// Scratch is the user's model with data and a home folder of its own, for trying the model without acting for real.
type Scratch struct {
	*app.Toolkit
	held service.Group
}

// OpenScratch leaves the user's own data alone, and works beside a running Jarvis.
func OpenScratch(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) (*Scratch, error) {
	dir, err := os.MkdirTemp("", "jarvis-scratch-")
	if err != nil {
		return nil, err
	}
	data, err := store.Open(ctx, filepath.Join(dir, "scratch.db"))
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	engines := app.NewEngines(ctx, h, cache, config.Fixed(settings), trouble.Terminal)
	own := home.Home{SettingsDir: h.SettingsDir, DataDir: dir}
	s := &Scratch{Toolkit: app.NewToolkit(own, engines, data, printAsItIs)}
	s.Policy = func() paths.Policy { return paths.Policy{Home: filepath.Join(dir, "home")} }
	s.Servers.Report = func(string, error) {}
	s.held.OnClose(func() { os.RemoveAll(dir) })
	s.held.OnClose(func() { data.Close() })
	s.held.OnClose(engines.Model.Close)
	s.held.OnClose(s.Servers.Close)
	return s, nil
}

// printAsItIs gives a fault no capital, since those of a file begin with its path.
func printAsItIs(_ string, err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

// Close ends the model and deletes the data.
func (s *Scratch) Close() { s.held.Close() }

// Bench returns what the evaluation runs on.
func (s *Scratch) Bench() eval.Bench {
	return eval.Bench{Tools: s.Tools(), Home: s.Policy().Home, Store: s.Store, NewAgent: s.Agent}
}
