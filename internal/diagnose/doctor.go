// Package diagnose checks and measures Jarvis by using its parts: the doctor, the bench and the model's scratch home.
package diagnose

import (
	"context"
	"errors"

	"jarvis/act/code"
	"jarvis/act/code/sandbox"
	"jarvis/act/desktop/backend"
	"jarvis/act/system"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/app"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/store"
	"jarvis/tray"
)

// Finding is the result of one check.
type Finding struct {
	Topic string
	Text  string
	Err   error
	Vital bool // no command works without this
}

type check struct {
	topic string
	vital bool
	run   func(context.Context) (string, error)
}

type doctor struct {
	home     home.Home
	settings config.Config
	engines  *app.Engines
	standIn  error // why the chosen voice was not the one that spoke
}

// Doctor checks each part of Jarvis by using it, and reports as it goes. It downloads nothing.
func Doctor(ctx context.Context, h home.Home, cache models.Cache, report func(Finding)) {
	settings, err := config.Load(h.Settings())
	if err != nil {
		settings = config.Default()
	}
	report(Finding{Topic: "settings", Text: h.Settings(), Err: err, Vital: true})
	for _, c := range newDoctor(ctx, h, cache, settings).checks() {
		text, err := c.run(ctx)
		report(Finding{Topic: c.topic, Text: text, Err: err, Vital: c.vital})
	}
}

func newDoctor(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) *doctor {
	d := &doctor{home: h, settings: settings}
	d.engines = app.NewEngines(ctx, h, cache, config.Fixed(settings), func(_ string, err error) { d.standIn = err })
	d.engines.Supply.Engines = engines.Find
	return d
}

func (d *doctor) checks() []check {
	python := &code.Code{Settings: func() config.Code { return d.settings.Code }}
	return []check{
		{topic: "data", vital: true, run: d.data},
		{topic: "engines", vital: true, run: nativeEngines},
		{topic: "recognition", run: d.recognition},
		{topic: "voice", run: d.voice},
		{topic: "language model", run: d.language},
		{topic: "microphone", run: d.microphone},
		{topic: "speaker", run: d.speaker},
		{topic: "desktop", run: screens},
		{topic: "talk key", run: d.key},
		{topic: "tray", run: works(func(context.Context) error { return tray.Available() })},
		{topic: "accessibility", run: works(backend.Accessibility)},
		{topic: "OCR", run: works(readsPictures)},
		{topic: "system voice", run: works(systemSpeaks)},
		{topic: "volume", run: system.Loudness},
		{topic: "notices", run: works(func(context.Context) error { return tray.TryNotice() })},
		{topic: "python", run: python.Python},
		{topic: "sandbox", run: works(sandbox.Probe)},
	}
}

func works(try func(context.Context) error) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) { return "works", try(ctx) }
}

func (d *doctor) data(ctx context.Context) (string, error) {
	s, err := store.Open(ctx, d.home.Database())
	if err != nil {
		return "", err
	}
	return d.home.Database(), errors.Join(s.Check(ctx), s.Close())
}
