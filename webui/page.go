package webui

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/base/listing"
	"jarvis/internal/base/stock"
	"jarvis/internal/base/store"
	"jarvis/internal/os/opener"
)

// Preferences are the settings and the models.
type Preferences interface {
	Values() map[string]string
	Choices() []config.Choice
	Models() []stock.Entry
	Change(key, value string) error
	RemoveModel(name string) error
}

// Microphone is what the level meter reads.
type Microphone interface {
	Level() float32
	Hold() (release func(), err error)
}

// Page is the page of the tray program, which may be turned off.
type Page struct {
	Home        home.Home
	Settings    config.Page
	Screenshots string // their folder
	Bus         *event.Bus
	Store       *store.Store

	Preferences  Preferences
	Microphone   Microphone
	SpeakerLevel func() float32
	Greeting     func() string
	Kept         func(ctx context.Context) []listing.Section // may be nil, as may Help
	Help         func() []listing.Section
	HasTray      func() bool
	Buttons      map[string]func()
	Send         func(text string) error
	Answer       func(approval int64, yes bool)
	Preview      func() error
	RemoveTimer  func(ctx context.Context, id int64) error
	Forget       func(ctx context.Context, id int64) error
	Erase        func() error
	ServerModels func(ctx context.Context) ([]string, error)
	Waiting      Waiting // may be nil, as may those below
	Entries      Entries
	Phrasebook   Phrasebook
	Provisions   Provisions

	server *Server // nil while it is off
}

// Start serves the page, if the settings want one.
func (p *Page) Start() error {
	if !p.Settings.Enabled {
		return nil
	}
	server, err := Start(Options{
		Port: p.Settings.Port, TokenFile: p.Home.Token(), Screenshots: p.Screenshots, Bus: p.Bus, Store: p.Store, Host: pageHost{page: p},
		Eraser: pageHost{page: p}, Lister: pageHost{page: p},
		Waiting: p.Waiting, Entries: p.Entries, Phrasebook: p.Phrasebook, Provisions: p.Provisions,
	})
	if err == nil {
		p.server = server
	}
	return err
}

// Close ends the serving.
func (p *Page) Close() {
	if p.server != nil {
		p.server.Close()
	}
}

// Address is where the page is, with its token.
func (p *Page) Address() (string, error) {
	if p.server == nil {
		return "", errors.New("the page is off; set enabled = true under [page] in the settings, and start Jarvis again")
	}
	return p.server.Address(), nil
}

// Open shows the page in the user's browser.
func (p *Page) Open(ctx context.Context) error {
	address, err := p.Address()
	if err != nil {
		return err
	}
	return opener.Open(ctx, address)
}

// Audience says whether the page is served, open in a tab, and in sight.
func (p *Page) Audience() (audience struct{ Served, Connected, Watching bool }) {
	if p.server != nil {
		audience.Served = true
		audience.Connected, audience.Watching = p.server.Tabs()
	}
	return audience
}

// onThePage are the beginnings of the keys that the page may change. What widens the tools' reach is changed in the file.
var onThePage = []string{
	"assistant.", "keys.", "listen.", "speak.", "notices.", "history.", "model", "voice", "autostart", "gnome_shortcut",
}

func isOnThePage(key string) bool {
	return key != "model.gpu_server" && slices.ContainsFunc(onThePage, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

const setUpMilestone = "set-up"

// pageHost is a Page as a Host.
type pageHost struct{ page *Page }

func (h pageHost) Greeting() string                { return h.page.Greeting() }
func (h pageHost) Send(text string) error          { return h.page.Send(text) }
func (h pageHost) Answer(approval int64, yes bool) { h.page.Answer(approval, yes) }
func (h pageHost) HoldMicrophone() (func(), error) { return h.page.Microphone.Hold() }
func (h pageHost) Preview() error                  { return h.page.Preview() }
func (h pageHost) RemoveModel(name string) error   { return h.page.Preferences.RemoveModel(name) }

func (h pageHost) Erase() error                               { return h.page.Erase() }
func (h pageHost) Forget(ctx context.Context, id int64) error { return h.page.Forget(ctx, id) }

func (h pageHost) RemoveTimer(ctx context.Context, id int64) error {
	return h.page.RemoveTimer(ctx, id)
}

func (h pageHost) ServerModels(ctx context.Context) ([]string, error) {
	return h.page.ServerModels(ctx)
}

func (h pageHost) Levels() (microphone, speaker float32) {
	return h.page.Microphone.Level(), h.page.SpeakerLevel()
}

func (h pageHost) Press(button string) error {
	press, known := h.page.Buttons[button]
	if !known {
		return fmt.Errorf("there is no button %.40q", button)
	}
	press()
	return nil
}

func (h pageHost) Change(key, value string) error {
	if !isOnThePage(key) {
		return fmt.Errorf("%.60q is not a setting of the page; “Settings” in the tray menu has them all", key)
	}
	return h.page.Preferences.Change(key, value)
}

func (h pageHost) FinishSetup() error {
	return os.WriteFile(h.page.Home.Milestone(setUpMilestone), nil, 0o600)
}

func (h pageHost) Setup() Setup {
	preferences := h.page.Preferences
	_, unfinished := os.Stat(h.page.Home.Milestone(setUpMilestone))
	setup := Setup{
		FirstRun: unfinished != nil,
		System:   runtime.GOOS,
		HasTray:  h.page.HasTray(),
		Values:   preferences.Values(),
		Choices:  preferences.Choices(),
	}
	if h.page.Provisions != nil {
		setup.Server = h.page.Provisions.Server()
	}
	maps.DeleteFunc(setup.Values, func(key, _ string) bool { return !isOnThePage(key) })
	for _, entry := range preferences.Models() {
		setup.Models = append(setup.Models, Model(entry))
	}
	return setup
}

func (h pageHost) Kept(ctx context.Context) []listing.Section {
	if h.page.Kept == nil {
		return nil
	}
	return h.page.Kept(ctx)
}

func (h pageHost) Help() []listing.Section {
	if h.page.Help == nil {
		return nil
	}
	return h.page.Help()
}
