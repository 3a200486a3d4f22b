package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"jarvis/act/screen"
	"jarvis/brain"
	"jarvis/brain/llm"
	"jarvis/installer/models"
	"jarvis/internal/base/event"
	"jarvis/internal/os/opener"
	"jarvis/tray"
	"jarvis/webui"
)

// pageHost is the tray program as the page sees it.
type pageHost struct{ *resident }

// onThePage are the beginnings of the keys that the page may change. What widens the tools' reach is changed in the file.
var onThePage = []string{"assistant.", "keys.", "listen.", "speak.", "notices.", "history.", modelKey, voiceKey, autostartKey, shortcutKey}

func isOnThePage(key string) bool {
	return key != "model.gpu_server" && slices.ContainsFunc(onThePage, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func (r *resident) startPage() {
	if settings := r.settings().Page; settings.Enabled {
		page, err := webui.Start(webui.Options{Port: settings.Port, TokenFile: r.home.Token(), Screenshots: screen.Folder(), Bus: &r.bus, Store: r.store, Host: pageHost{r}})
		if r.trouble("page", err); err == nil {
			r.page = page
			r.onClose(page.Close)
		}
	}
}

func (r *resident) pageAddress() (string, error) {
	if r.page == nil {
		return "", errors.New("the page is off; set enabled = true under [page] in the settings, and start Jarvis again")
	}
	return r.page.Address(), nil
}

func (r *resident) openPage() {
	address, err := r.pageAddress()
	if err == nil {
		err = opener.Open(r.engines.life, address)
	}
	r.report(err)
}

func (r *resident) audience() tray.Audience {
	if r.page == nil {
		return tray.Audience{}
	}
	connected, visible := r.page.Tabs()
	return tray.Audience{Served: true, Connected: connected, Watching: visible}
}

func (h pageHost) Greeting() string { return h.greeting() }

func (h pageHost) Send(text string) error {
	_, err := h.brain.Submit(brain.Request{Text: text})
	return err
}

func (h pageHost) Answer(approval int64, yes bool) { h.brain.Answer(approval, yes) }

func (h pageHost) Press(button string) error {
	press, known := map[string]func(){"talk": h.brain.Talk, "stop": h.brain.Stop, "undo": func() { h.do("undo") }}[button]
	if !known {
		return fmt.Errorf("there is no button %.40q", button)
	}
	press()
	return nil
}

func (h pageHost) Levels() (microphone, speaker float32) {
	return h.sounds.Level(), h.sounds.speaker.Level()
}

func (h pageHost) HoldMicrophone() (func(), error) { return h.sounds.Hold() }

func (h pageHost) RemoveTimer(ctx context.Context, id int64) error {
	return h.toolkit.timers.Remove(ctx, id)
}

func (h pageHost) Change(key, value string) error {
	if !isOnThePage(key) {
		return fmt.Errorf("%.60q is not a setting of the page; change it in config.toml", key)
	}
	return h.change(key, value)
}

func (h pageHost) Preview() error {
	_, err := h.brain.Submit(brain.Request{Say: "This is how I sound."})
	return err
}

func (h pageHost) FinishSetup() error { return os.WriteFile(h.home.Milestone("set-up"), nil, 0o600) }

func (h pageHost) Setup() webui.Setup {
	s, choices := h.settings(), h.choices()
	_, unfinished := os.Stat(h.home.Milestone("set-up"))
	setup := webui.Setup{FirstRun: unfinished != nil, System: runtime.GOOS, HasTray: tray.Available() == nil, Values: Values(s), Choices: choices}
	maps.DeleteFunc(setup.Values, func(key, _ string) bool { return !isOnThePage(key) })
	inUse := []string{h.engines.SpeechModel()}
	for _, choice := range choices {
		if choice.Key == modelKey || choice.Key == voiceKey {
			inUse = append(inUse, choice.Current)
		}
	}
	for _, m := range h.engines.cache.List() {
		_, fetching := h.downloads.Load(m.Name)
		setup.Models = append(setup.Models, webui.Model{
			Name: m.Name, Kind: string(m.Kind), Note: m.Note, Licence: m.Licence, Size: h.engines.cache.DownloadSize(m), Fetching: fetching,
			Installed: h.engines.cache.Installed(m), InUse: slices.Contains(inUse, m.Name), Suggested: m.Name == SuggestedLanguageModel(),
		})
	}
	return setup
}

// RemoveModel ends a model's download, which can be resumed, or else deletes it.
func (h pageHost) RemoveModel(name string) error {
	if cancel, fetching := h.downloads.Load(name); fetching {
		cancel.(context.CancelFunc)()
		return nil
	}
	m, err := h.engines.cache.Find(name)
	if err != nil {
		return err
	}
	if m.Kind == models.Language {
		h.language.server.Close() // Windows deletes no file that is mapped
	}
	return errors.Join(h.engines.cache.Remove(m), Unchoose(h.home, h.settings(), m), h.refresh())
}

func (h pageHost) ServerModels(ctx context.Context) ([]string, error) {
	s := h.settings().Model
	if ServerURL(s) == "" {
		return nil, errors.New("choose a server or give its address first")
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return llm.Endpoint{URL: ServerURL(s), Key: apiKey(s)}.Models(ctx)
}

// welcome names the key at the first start.
func (r *resident) welcome() {
	if r.home.Reach("welcomed") {
		r.bus.Publish(0, event.Notice{Title: r.settings().Assistant.Name + " is here", Text: r.greeting() + " Try “what time is it”.", Welcome: true})
	}
}
