package app

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"github.com/shirou/gopsutil/v4/mem"

	"jarvis/brain/llm"
	"jarvis/installer/models"
	"jarvis/internal/config"
)

// SuggestedLanguageModel names the default for this machine's memory.
func SuggestedLanguageModel() string {
	memory, err := mem.VirtualMemory()
	if err != nil {
		return models.LightLanguage
	}
	return models.DefaultLanguage(memory.Total)
}

// LanguageModel returns the installed model that the settings choose. It is never fetched unasked, being gigabytes.
func LanguageModel(cache models.Cache, settings config.Model) (models.Model, error) {
	if settings.Local != "" {
		m, err := cache.Find(settings.Local)
		if err == nil && m.Kind != models.Language {
			err = fmt.Errorf("[model] local names %s, which is a %s model", m.Name, m.Kind)
		} else if err == nil && !cache.Installed(m) {
			err = fmt.Errorf("the language model %s is not installed; run `jarvis models get %[1]s`", m.Name)
		}
		return m, err
	}
	suggested, _ := cache.Find(SuggestedLanguageModel()) // it is in the catalogue
	for _, m := range append([]models.Model{suggested}, cache.List()...) {
		if m.Kind == models.Language && cache.Installed(m) {
			return m, nil
		}
	}
	advice := fmt.Sprintf("`jarvis models use %s`, the light choice", models.LightLanguage)
	if cache.Refusal(suggested) == "" {
		advice = fmt.Sprintf("`jarvis models use %s`, or %s", suggested.Name, advice)
	}
	return models.Model{}, fmt.Errorf("that needs a language model, and none is installed. Everyday commands work without one. To get one, run %s", advice)
}

// language gives the agent its model: the server in the settings, or else the managed one.
type language struct {
	engines *Engines
	server  *llm.Server
}

func newLanguage(e *Engines) *language {
	return &language{e, llm.NewServer(func(args ...string) (*exec.Cmd, error) {
		native, err := e.native()
		return native.LlamaServer(args...), err
	})}
}

func (l *language) endpoint(ctx context.Context) (llm.Endpoint, error) {
	s := l.engines.settings().Model
	if s.URL != "" {
		l.server.Close()
		return llm.Endpoint{URL: s.URL, Model: s.Name, Key: os.Getenv("JARVIS_API_KEY")}, nil
	}
	m, err := LanguageModel(l.engines.cache, s)
	if err != nil {
		return llm.Endpoint{}, err
	}
	return l.server.Endpoint(ctx, llm.Launch{Model: l.engines.cache.Path(m), Context: s.Context, Threads: threads(s.Threads, 16), Batch: s.Batch})
}
