package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"jarvis/brain/llm"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/installer/supply"
	"jarvis/internal/app"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/lang"
	"jarvis/internal/control"
	"jarvis/listen/parakeet"
)

type modelsCommand struct {
	List   listModels  `cmd:"" default:"1" help:"List the models."`
	Get    getModel    `cmd:"" help:"Download a model, or add one from disk."`
	Use    useModel    `cmd:"" help:"Switch to a model, getting it if need be."`
	Remove removeModel `cmd:"" help:"Delete a model from the cache."`
	Key    storeKey    `cmd:"" help:"Put the outside server's API key, read from standard input, into the system's key store."`
}

type listModels struct{}

func (listModels) Run(ctx context.Context, cache models.Cache, settings config.Config) error {
	chosen := supply.New(ctx, cache, parakeet.Available).InUse(settings)
	native, _ := engines.Find() // without engines, Silero is simply not there
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tKIND\tDOWNLOAD\tSTATE\tLICENCE\tNOTE")
	for _, m := range cache.List() {
		var state []string
		if cache.Installed(m) || (m.Name == models.Silero && native.Silero != "") {
			state = append(state, "installed")
		} else if cache.Refusal(m) != "" {
			state = append(state, "refused")
		}
		if slices.Contains(chosen, m.Name) {
			state = append(state, "in use")
		} else if m.Name == supply.SuggestedLanguageModel() || m.Name == config.Default().Listen.Model {
			state = append(state, "default")
		}
		megabytes := cache.DownloadSize(m) / 1e6
		fmt.Fprintf(table, "%s\t%s\t%d MB\t%s\t%s\t%s\n", m.Name, m.Kind, megabytes, strings.Join(state, ", "), m.Licence, m.Note)
	}
	return table.Flush()
}

type modelArgument struct {
	Name    string `arg:"" optional:"" help:"A name from the list, or a model's file or folder. With none, the default language model."`
	Convert bool   `help:"Make it from its makers' files, without asking for the ready-made one."`
}

// obtain makes sure that the model is installed.
func (a modelArgument) obtain(ctx context.Context, cache models.Cache) (models.Model, error) {
	if a.Name == "" {
		a.Name = supply.SuggestedLanguageModel()
	}
	m, err := cache.Find(a.Name)
	if a.Convert {
		m, _ = m.Original() // any other model has only one way to be had
	}
	if err == nil {
		return m, cache.Get(ctx, m)
	}
	_, missing := os.Stat(a.Name)
	if missing == nil || strings.ContainsAny(a.Name, `/\`) {
		return cache.Add(ctx, a.Name)
	}
	return m, err
}

type getModel struct{ modelArgument }

func (c getModel) Run(ctx context.Context, cache models.Cache) error {
	m, err := c.obtain(ctx, cache)
	if err == nil {
		fmt.Printf("%s is at %s\n", m.Name, cache.Path(m))
	}
	return err
}

type useModel struct{ modelArgument }

func (c useModel) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	m, err := c.obtain(ctx, cache)
	if err != nil {
		return err
	}
	if err := app.Preferences(h, config.Fixed(settings)).Choose(m); err != nil {
		return err
	}
	language := supply.MadeFor(m)
	if m.Kind == models.Language && settings.Model.IsOutside() {
		fmt.Fprintf(os.Stderr, "The server at %s is no longer used.\n", llm.ServerURL(settings.Model))
	} else if language != lang.English && language != settings.Assistant.Speaks() {
		title := strings.ToUpper(language.Name[:1]) + language.Name[1:]
		fmt.Fprintf(os.Stderr, "It is used for %s: set language = %q under [assistant].\n", title, language.Name)
	}
	fmt.Printf("%s is now the %s model.\n", m.Name, m.Kind)
	return inform(h, control.Reload)
}

type removeModel struct {
	Name string `arg:"" help:"A name from the list."`
}

// Run also takes the model out of the settings, which would otherwise fetch it again or name one that is gone.
func (c removeModel) Run(h home.Home, cache models.Cache, settings config.Config) error {
	m, err := cache.Find(c.Name)
	if err == nil {
		err = cache.Remove(m)
	}
	if err != nil {
		return err
	}
	fmt.Println("Removed", m.Name+".")
	return app.Preferences(h, config.Fixed(settings)).Unchoose(m)
}

type storeKey struct{}

func (storeKey) Run(h home.Home, settings config.Config) (err error) {
	var key []byte
	if keyboard := int(os.Stdin.Fd()); term.IsTerminal(keyboard) {
		fmt.Fprint(os.Stderr, "API key: ")
		key, err = term.ReadPassword(keyboard)
		fmt.Fprintln(os.Stderr)
	} else {
		key, err = io.ReadAll(io.LimitReader(os.Stdin, 2048))
	}
	if err != nil {
		return err
	}
	if err := llm.KeepKey(h.Settings(), settings.Model, strings.TrimSpace(string(key))); err != nil {
		return err
	}
	return inform(h, control.Reload)
}
