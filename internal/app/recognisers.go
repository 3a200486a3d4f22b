package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/mem"

	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/heard"
	"jarvis/listen"
	"jarvis/listen/parakeet"
	"jarvis/listen/whisper"
)

var thisMachine = sync.OnceValue(func() (m models.Machine) {
	if memory, err := mem.VirtualMemory(); err == nil {
		m.Memory = memory.Total
	}
	native, err := engines.Find()
	m.HasParakeet = err != nil || parakeet.Available(native.Whisper) // engines that are still to be fetched will have it
	return m
})

// EnglishSpeechModel names the model that hears English, and says whether Parakeet is on offer in its place.
func EnglishSpeechModel(cache models.Cache, s config.Listen) (name string, offer bool) {
	return cache.SpeechModel(s.Model, thisMachine())
}

// SpeechModel names the recogniser for the user's language.
func (e *Engines) SpeechModel() string {
	s := e.settings()
	if s.Assistant.Hinglish() {
		if !slices.Contains(e.recogniser(s.Listen.HinglishModel).Traits().Languages, listen.Hinglish) {
			return config.Default().Listen.HinglishModel
		}
		return s.Listen.HinglishModel
	}
	name, _ := EnglishSpeechModel(e.cache, s.Listen)
	if e.FullWindow && e.recogniser(name).isParakeet {
		return models.LightSpeech
	}
	return name
}

// whisperModel names the whisper that confirms the name: the recogniser itself, or the one that stands beside Parakeet.
func (e *Engines) whisperModel() string {
	if name := e.SpeechModel(); !e.recogniser(name).isParakeet {
		return name
	}
	return models.LightSpeech
}

// Recognisers implements listen.Models. No turn waits for the download of a second opinion.
func (e *Engines) Recognisers() (first, second listen.Recogniser) {
	r := e.recogniser(e.SpeechModel())
	if r.isParakeet && e.installed(models.LightSpeech) {
		return r, e.recogniser(models.LightSpeech)
	}
	return r, nil
}

// recogniser is a listen.Recogniser that is fetched and loaded when it is first used.
type recogniser struct {
	engines    *Engines
	name       string
	isParakeet bool
}

func (e *Engines) recogniser(name string) recogniser {
	m, _ := e.cache.Find(name) // loading it reports a name that is not known
	return recogniser{e, name, m.Parakeet}
}

func (r recogniser) Traits() listen.Traits {
	if r.isParakeet {
		return parakeet.Traits
	}
	return whisper.Traits
}

func (r recogniser) Recognise(ctx context.Context, speech []float32, options listen.Options) (words heard.Words, err error) {
	err = r.use(ctx, func(loaded listen.Recogniser) (err error) {
		if !options.Glance || loaded.Traits().Glances {
			words, err = loaded.Recognise(ctx, speech, options)
		}
		return err
	})
	return words, err
}

func (r recogniser) Weigh(ctx context.Context, speech []float32, answers []heard.Answer) (odds []float64, err error) {
	err = r.use(ctx, func(loaded listen.Recogniser) (err error) {
		odds, err = loaded.Weigh(ctx, speech, answers)
		return err
	})
	return odds, err
}

// use passes the work on to whisper if the hub refuses Parakeet meanwhile, so that it is not lost.
func (r recogniser) use(ctx context.Context, f func(listen.Recogniser) error) error {
	e := r.engines
	if !r.isParakeet {
		return e.withWhisper(ctx, &e.whisper, r.name, func(model *whisper.Model) error {
			return f(whisper.Recogniser{Model: model, Options: e.whisperOptions()})
		})
	}
	n := threads(e.settings().Listen.Threads, 8)
	err := e.parakeet.use(ctx, fmt.Sprint(r.name, " ", n), func() (*parakeet.Model, error) {
		native, path, err := e.need(r.name, models.Speech)
		if err != nil {
			return nil, err
		}
		return parakeet.Load(parakeet.Spec{Libraries: native.Whisper, Backends: native.Backends, Model: path, Threads: n})
	}, func(model *parakeet.Model) error { return f(model) })
	if err != nil && ctx.Err() == nil && !strings.EqualFold(e.SpeechModel(), r.name) {
		return e.recogniser(e.SpeechModel()).use(ctx, f)
	}
	return err
}

// besideParakeet is how long whisper stays loaded there. It is seldom needed, and loads in a tenth of a second.
const besideParakeet = 3 * time.Second

func (e *Engines) withWhisper(ctx context.Context, slot *lazy[*whisper.Model], name string, f func(*whisper.Model) error) error {
	if slot == &e.whisper && name != e.SpeechModel() {
		defer slot.unloadAfter(besideParakeet)
	}
	n := threads(e.settings().Listen.Threads, 8)
	return slot.use(ctx, fmt.Sprint(name, " ", n), func() (*whisper.Model, error) {
		native, path, err := e.need(name, models.Speech)
		if err != nil {
			return nil, err
		}
		return whisper.Load(whisper.Spec{Libraries: native.Whisper, Backends: native.Backends, Model: path, Threads: n})
	}, f)
}

// hinglishStyle shows a model that was not trained for it how Hinglish is written.
const hinglishStyle = "Haan yaar, mujhe batao kya hua. Awaaz badhao, Chrome kholo, aur das minute ka timer set karo."

func (e *Engines) whisperOptions() whisper.Options {
	options := whisper.Options{Full: e.FullWindow, Roman: e.settings().Assistant.Hinglish()}
	if m, _ := e.cache.Find(e.whisperModel()); options.Roman && !m.Hinglish {
		options.Style = hinglishStyle
	}
	return options
}
