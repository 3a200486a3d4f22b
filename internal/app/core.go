// Package app constructs the parts and joins them.
package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"jarvis/act"
	"jarvis/act/keyboard"
	"jarvis/brain"
	"jarvis/brain/persona"
	"jarvis/brain/reflex"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/installer/supply"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/history"
	"jarvis/internal/base/home"
	"jarvis/internal/base/service"
	"jarvis/internal/base/store"
	"jarvis/internal/base/trouble"
	"jarvis/internal/control"
	"jarvis/listen"
	"jarvis/listen/ears"
	"jarvis/listen/hotkey"
	"jarvis/speak"
	"jarvis/speak/voices"
)

// Core is everything but the talk key and the views. The tray program hosts one, and so does a command when no copy runs.
type Core struct {
	service.Group
	Engines *Engines
	Ears    *ears.Ears
	Mouth   *voices.Mouth
	Brain   *brain.Brain

	life      context.Context // ends when it closes
	settings  *config.Live
	bus       *event.Bus
	troubles  *trouble.Board
	kit       *Toolkit
	handsFree *ears.HandsFree
}

// Devices take the place of those of the settings, where they are not nil.
type Devices struct {
	Microphone listen.OpenDevice
	Speaker    speak.OpenDevice
}

// Open joins the parts on a home that the caller holds. Their turns run once Brain.Run does.
func Open(ctx context.Context, h home.Home, settings config.Config, devices Devices) (*Core, error) {
	cache, err := models.Open()
	if err != nil {
		return nil, err
	}
	if err := persona.Install(h.SettingsDir); err != nil {
		return nil, err
	}
	bus := &event.Bus{}
	troubles := &trouble.Board{Bus: bus}
	data, err := store.OpenAnyway(ctx, h.Database(), troubles.Of("data"))
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancel(context.Background())
	c := &Core{life: life, settings: config.NewLive(h.Settings(), settings), bus: bus, troubles: troubles}
	c.OnClose(trouble.LogTo(h.Log()))
	c.OnClose(func() { data.Close() })
	recorder := history.Recorder{Store: data, Bus: bus, Settings: c.settings.Get, Shorten: act.Shorten, Waiting: make(chan chan struct{})}
	c.Follow(bus, recorder.Follow)
	c.OnClose(end)

	cache.Progress = supply.Publishing(bus)
	cache.Downloads = &models.Downloads{Show: func(all event.Downloads) { bus.Publish(0, all) }}
	c.Engines = NewEngines(life, h, cache, c.settings.Get, c.troubles.Set)
	c.OnClose(c.Engines.Model.Close)
	c.kit = NewToolkit(h, c.Engines, data, c.troubles.Set)
	c.kit.Reload = c.settings.Reload
	c.kit.Overlay = c.kit.canvas(bus)
	c.OnClose(c.kit.Overlay.Hide)
	c.OnClose(c.kit.Session.Hush)
	c.OnClose(c.kit.Servers.Close)
	c.joinSound(devices)
	c.joinBrain(recorder)
	c.Brain.Gate.Recover(ctx)
	recorder.Expire(ctx, time.Now())
	return c, nil
}

func openUsers(ctx context.Context, h home.Home) (*Core, error) {
	settings, err := config.Load(h.Settings())
	if err != nil {
		return nil, err
	}
	return Open(ctx, h, settings, Devices{})
}

func (c *Core) joinSound(devices Devices) {
	c.Mouth = c.Engines.Voices.Mouth(devices.Speaker)
	c.OnClose(c.Mouth.Close)
	c.Ears = ears.New(ears.Options{
		Settings: c.settings.Get, Listener: c.Engines.Hearing.Listener(devices.Microphone), Speaker: c.Mouth, Program: engines.Program(),
		StopWord: ears.StopWord{Is: cutsSpeech, Within: reflex.SaysStop, Stop: func() { c.Brain.Stop() }},
	})
	c.OnClose(c.Ears.Close)
	c.handsFree = &ears.HandsFree{Ears: c.Ears, Trouble: c.troubles.Of("voice control")}
	c.Mouth.Sounding = c.Ears.WatchOver
}

func cutsSpeech(text string) bool { return reflex.IsStop(text) || reflex.IsPause(text) }

func (c *Core) joinBrain(recorder history.Recorder) {
	gate := c.kit.Gate()
	c.Brain = brain.New(brain.Parts{
		Bus: c.bus, Hearer: hearer{c.Ears, c.handsFree}, Voice: c.Mouth, Language: c.Engines.speaks, Recorded: recorder.CatchUp,
		Reflex: c.kit.Commands.Reflex, Agent: c.kit.Agent(gate), Gate: gate, Begin: c.kit.Session.Pin, LastDictation: c.kit.dictated,
		Replacements: func() map[string]string { return c.settings.Get().Dictate.Replace },
		Tidies:       func() bool { return c.settings.Get().Dictate.Tidy }, Caret: keyboard.Caret{Session: c.kit.Session}, Learn: c.learn,
		OffersWord: func() bool { return c.settings.Get().Safety.ConfirmWord }, Hushed: c.kit.Session.Hush,
	})
	c.Follow(c.bus, func(_ context.Context, events <-chan event.Event) { c.kit.Session.WatchCorner(events, c.Brain.Stop) })
	c.Follow(c.bus, hotkey.Approvals{Settings: c.settings.Get, Answer: c.Brain.Answer}.Follow)
}

func (c *Core) learn(word string) error {
	words := c.settings.Get().Listen.Vocabulary
	if slices.Contains(words, word) {
		return nil
	}
	return errors.Join(config.Set(c.kit.Home.Settings(), "listen.vocabulary", append(slices.Clip(words), word)), c.settings.Reload())
}

// hearer is the ears as a brain.Hearer.
type hearer struct {
	*ears.Ears
	handsFree *ears.HandsFree
}

func (h hearer) HearFollowUp(ctx context.Context, occasion brain.Occasion, take heard.Take) (heard.Speech, bool) {
	if occasion.HandsFree {
		return h.handsFree.Hear(ctx, take)
	}
	return h.HearMore(ctx, occasion.Question && occasion.Spoken, take)
}

// Connect returns a connection to the running copy. If there is none, this process hosts the core until release.
func Connect(ctx context.Context, h home.Home) (client *control.Client, release func(), err error) {
	return control.Connect(ctx, h, func() (control.Host, func(), error) {
		c, err := openUsers(ctx, h)
		if err != nil {
			return control.Host{}, nil, err
		}
		c.Go(c.Brain.Run)
		verbs := control.Verbs{control.Reload: control.Trying(c.settings.Reload), control.Erased: control.Trying(c.Brain.Erase)}
		return control.Host{Brain: c.Brain, Bus: c.bus, Verbs: verbs}, c.Close, nil
	})
}
