package preferences

import (
	"context"
	"errors"
	"os"
	"sync"

	"jarvis/installer/models"
	"jarvis/installer/supply"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/stock"
)

// A change of one of these fetches a model and chooses it.
const modelKey, voiceKey, speechKey = "model", "voice", "speech_model"

// Panel changes the settings of the running program.
type Panel struct {
	Store
	Life   context.Context // of the downloads
	Supply *supply.Supply
	Bus    *event.Bus
	Report func(err error) // is told how a download went
	Reload func() error    // applies what has been stored

	// What the other parts use now, and what they offer.
	Voice       func() config.Setting
	SpeechModel func() string
	Personas    func() []string
	Modes       []string
	Servers     []config.Option

	Hush          func() // ends what is being said
	CloseLanguage func() // unloads the language model

	mu        sync.Mutex
	downloads map[string]context.CancelFunc // by the model's name
}

// Change stores a setting and applies it.
func (p *Panel) Change(key, value string) error {
	switch {
	case key == voiceKey && value == stock.SystemVoice:
		key = p.Voice().Key
	case key == voiceKey || key == modelKey || key == speechKey:
		return p.fetchAndChoose(key, value)
	case key == "speak.muted" && value == "true":
		p.Hush()
	}
	if err := p.Set(key, value); err != nil {
		return err
	}
	return p.Reload()
}

// Accept takes up the offer of a model.
func (p *Panel) Accept(model string) error { return p.Change(modelKey, model) }

// fetchAndChoose returns at once if the model has to be downloaded, and switches to it once it is there.
func (p *Panel) fetchAndChoose(key, name string) error {
	m, err := p.Supply.Cache.Find(name)
	if err != nil {
		return err
	}
	if p.Supply.Cache.Installed(m) {
		return p.switchTo(key, m)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.downloads[m.Name] != nil {
		return nil
	}
	if p.downloads == nil {
		p.downloads = map[string]context.CancelFunc{}
	}
	ctx, cancel := context.WithCancel(p.Life)
	p.downloads[m.Name] = cancel
	go func() {
		defer cancel()
		p.download(ctx, key, m)
	}()
	return nil
}

func (p *Panel) switchTo(key string, m models.Model) error {
	if key == voiceKey && m.Kind == models.Voice {
		return p.Change(p.Voice().Key, m.Name)
	}
	return errors.Join(p.Choose(m), p.Reload())
}

func (p *Panel) download(ctx context.Context, key string, m models.Model) {
	if m.Name == models.Parakeet { // if it does not arrive, the offer comes again, at the size that is then known
		_ = os.Remove(p.Home.Milestone(offeredParakeet))
	}
	err := p.Supply.Cache.GetAsOffered(ctx, m)
	p.mu.Lock()
	delete(p.downloads, m.Name)
	p.mu.Unlock()
	p.Bus.Publish(0, event.Progress{Task: m.Name})
	if err == nil {
		p.Report(p.switchTo(key, m))
		return
	}
	if p.Life.Err() != nil {
		return
	}
	_ = p.Reload() // the views show the old choice again; a bad file raises its own trouble
	if ctx.Err() == nil {
		p.Report(err)
		p.OfferParakeet()
	}
}

// downloading returns what ends a model's download, or nil if there is none.
func (p *Panel) downloading(name string) context.CancelFunc {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.downloads[name]
}

// RemoveModel ends a model's download, which can be resumed, or else deletes it.
func (p *Panel) RemoveModel(name string) error {
	if cancel := p.downloading(name); cancel != nil {
		cancel()
		return nil
	}
	m, err := p.Supply.Cache.Find(name)
	if err != nil {
		return err
	}
	if m.Kind == models.Language {
		p.CloseLanguage() // Windows deletes no file that is mapped
	}
	return errors.Join(p.Supply.Cache.Remove(m), p.Unchoose(m), p.Reload())
}
