package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"jarvis/brain/llm"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/base/child"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/stock"
	"jarvis/speak/espeak"
)

func nativeEngines(ctx context.Context) (string, error) {
	e, err := engines.Find()
	if err != nil {
		return "", err
	}
	if _, err := child.Output(ctx, e.LlamaServer("--version")); err != nil {
		return "", fmt.Errorf("llama-server does not run: %w", err)
	}
	return fmt.Sprintf("%s (%s)", e.Dir, e.Route), nil
}

// pending words a small model that has not been fetched yet, or whose shared part has not.
func (d *doctor) pending(name string) (string, error) {
	cache := d.engines.Supply.Cache
	m, err := cache.Find(name)
	switch {
	case err != nil:
		return "", err
	case cache.Installed(m) && m.Needs != "":
		return d.pending(m.Needs)
	case cache.Installed(m):
		return "", nil
	case cache.Refusal(m) != "":
		return "", errors.New(cache.Refusal(m))
	}
	return name + " will be fetched when it is first needed", nil
}

var feature = regexp.MustCompile(`\b(AVX\w*|SSE3|FMA) = 1`)

func (d *doctor) recognition(ctx context.Context) (string, error) {
	hearing := d.engines.Hearing
	name := hearing.SpeechModel()
	text, err := d.pending(name)
	if text != "" || err != nil {
		return text, err
	}
	recogniser, _ := hearing.Recognisers()
	took, err := timeCommand(ctx, recogniser, aCommand(ctx))
	if err != nil {
		return "", err
	}
	advice := speechAdvice(name, took)
	_, onOffer := d.engines.Supply.Serving(d.settings.Listen.Model)
	if onOffer && d.settings.Assistant.Speaks() == lang.English {
		advice = "Parakeet hears better: `jarvis models get " + models.Parakeet + "`"
	}
	used := strings.ReplaceAll(strings.Join(feature.FindAllString(hearing.Features(), -1), " "), " = 1", "")
	return fmt.Sprintf("%s on %d threads (%s) takes %d ms for a command; %s", name, hearing.Threads(), used, took.Milliseconds(), advice), nil
}

func (d *doctor) voice(ctx context.Context) (string, error) {
	e, _ := engines.Find() // an earlier check has reported it
	if _, err := espeak.Phonemes(ctx, e.EspeakCommand(), "en", "ready"); err != nil {
		return "", err
	}
	server := d.settings.Speak.URL
	name := cmp.Or(server, d.engines.Voices.Chosen().Value)
	if name != stock.SystemVoice && name != server {
		text, err := d.pending(name)
		if text != "" || err != nil {
			return text, err
		}
	}
	err := d.engines.Voices.Load(ctx)
	return name, cmp.Or(err, d.standIn)
}

func (d *doctor) language(context.Context) (string, error) {
	s := d.settings.Model
	if s.IsOutside() {
		return strings.TrimSpace(s.Name + " at " + llm.ServerURL(s)), nil
	}
	m, err := d.engines.Supply.LanguageModel(s.Local)
	return m.Name + gpuAdvice(s.GPUServer, hasVulkan()), err
}
