package preferences

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"jarvis/installer/models"
	"jarvis/installer/supply"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
)

// A download that lacked the network is tried again after a wait that doubles, from the first of these to the second.
const firstWait, longestWait = 3 * time.Second, time.Minute

// wish is a model that is to be chosen once it has arrived, unless the user has chosen another by then.
type wish struct {
	key, name string
	instead   string // the choice that it is to replace
}

// choiceOf sums up the settings that a model of some kind would replace.
func choiceOf(s config.Config, kind models.Kind) string {
	switch kind {
	case models.Language:
		return fmt.Sprintf("%q", []string{s.Model.Local, s.Model.URL, s.Model.Preset})
	case models.Voice:
		return fmt.Sprintf("%q", []string{s.Speak.Voice, s.Speak.HinglishVoice, s.Speak.URL, s.Assistant.Language})
	}
	return fmt.Sprintf("%q", []string{s.Listen.Model, s.Listen.HinglishModel})
}

// fetchAndChoose returns at once if the model has to be downloaded, and switches to it once it is there.
func (p *Panel) fetchAndChoose(key, name string) error {
	m, err := p.Supply.Cache.Find(name)
	if err != nil {
		return err
	}
	if p.Supply.Cache.Installed(m) {
		p.wishes.Delete(m.Kind)
		return p.switchTo(key, m)
	}
	p.wishes.Store(m.Kind, wish{key: key, name: m.Name, instead: choiceOf(p.Settings(), m.Kind)})
	p.fetch(m)
	return nil
}

// wished gives the wish for a kind, unless another choice has been made since.
func (p *Panel) wished(kind models.Kind) wish {
	stored, _ := p.wishes.Load(kind)
	if w, is := stored.(wish); is && w.instead == choiceOf(p.Settings(), kind) {
		return w
	}
	return wish{}
}

// arriving names the model of a kind that is chosen and is being downloaded, if there is one.
func (p *Panel) arriving(kind models.Kind) string {
	if name := p.wished(kind).name; p.isFetching(name) {
		return name
	}
	return ""
}

func (p *Panel) isFetching(name string) bool {
	_, asked := p.fetching.Load(name)
	return asked || slices.ContainsFunc(p.Supply.Cache.Downloads.List(), func(d event.Download) bool {
		return d.Name == name && (d.State == event.Downloading || d.State == event.Converting)
	})
}

func (p *Panel) switchTo(key string, m models.Model) error {
	if key == voiceKey && m.Kind == models.Voice {
		return p.Change(p.Voice().Key, m.Name)
	}
	return errors.Join(p.Choose(m), p.Reload())
}

func (p *Panel) fetch(m models.Model) {
	ctx, cancel := context.WithCancel(p.Life)
	if _, runs := p.fetching.LoadOrStore(m.Name, cancel); runs {
		cancel()
		return
	}
	go func() {
		defer cancel()
		p.download(ctx, m)
	}()
}

func (p *Panel) download(ctx context.Context, m models.Model) {
	if m.Name == models.Parakeet { // if it does not arrive, the offer comes again, at the size that is then known
		_ = os.Remove(p.Home.Milestone(offeredParakeet))
	}
	hasFailedBefore := p.Supply.Cache.Downloads.IsRetried(m.Name)
	err := p.Supply.Cache.GetAsOffered(ctx, m)
	p.fetching.Delete(m.Name)
	p.Bus.Publish(0, event.Progress{Task: m.Name})
	if p.Life.Err() != nil {
		return
	}
	if w := p.wished(m.Kind); err == nil && w.name == m.Name {
		p.Report(p.switchTo(w.key, m))
	} else {
		_ = p.Reload() // the views show the choice as it stands; a bad file raises its own trouble
	}
	switch {
	case err == nil:
		p.prepare()
	case ctx.Err() == nil && !errors.Is(err, context.Canceled) && !hasFailedBefore:
		p.Report(err)
		p.OfferParakeet()
	}
}

func (p *Panel) prepare() {
	if p.Prepare != nil {
		p.Prepare()
	}
}

// Retry begins a download again that has failed or was cancelled.
func (p *Panel) Retry(name string) error {
	if name == supply.EnginesDownload {
		p.Supply.Cache.Downloads.Allow(name)
		p.prepare()
		return nil
	}
	m, err := p.Supply.Cache.Find(name)
	if err == nil {
		p.fetch(m)
	}
	return err
}

// KeepTrying retries the downloads that lacked the network, until ctx ends.
func (p *Panel) KeepTrying(ctx context.Context, events <-chan event.Event) {
	var due <-chan time.Time
	wait := firstWait
	waits := func(d event.Download) bool { return d.Retries && d.State == event.DownloadFailed }
	for {
		select {
		case <-due:
			due, wait = nil, min(2*wait, longestWait)
			for _, d := range p.Supply.Cache.Downloads.List() {
				if waits(d) {
					_ = p.Retry(d.Name) // it has been found before
				}
			}
		case e, open := <-events:
			if !open || ctx.Err() != nil {
				return
			}
			if list, is := e.Body.(event.Downloads); is && len(list.Downloads) == 0 {
				wait = firstWait
			} else if due == nil && slices.ContainsFunc(list.Downloads, waits) {
				due = time.After(wait)
			}
		}
	}
}

// RemoveModel ends a model's download, which can be resumed, or else deletes what is there of it.
func (p *Panel) RemoveModel(name string) error {
	cache := p.Supply.Cache
	if cache.Downloads.Cancel(name) {
		return nil
	}
	if stored, runs := p.fetching.Load(name); runs { // it waits for the model that it needs
		cancel, _ := stored.(context.CancelFunc)
		cancel()
		return nil
	}
	wasListed := cache.Downloads.Dismiss(name)
	m, err := cache.Find(name)
	switch {
	case err != nil && wasListed:
		return nil
	case err != nil:
		return err
	case cache.Installed(m) && slices.Contains(p.needed(), m.Name):
		return fmt.Errorf("%s is in use, and would only be fetched again; choose another first", m.Name)
	case m.Kind == models.Language:
		p.CloseLanguage() // Windows deletes no file that is mapped
	}
	return errors.Join(cache.Remove(m), p.Unchoose(m), p.Reload())
}

// needed names the models that are fetched unasked whenever they are missing.
func (p *Panel) needed() []string {
	spotter, light := p.Supply.Whispers()
	names := []string{p.SpeechModel(), p.Voice().Value, models.MiniLM, models.Silero}
	if p.Supply.About(p.SpeechModel()).Parakeet {
		names = append(names, light)
	}
	if p.Settings().Listen.Wake {
		names = append(names, spotter)
	}
	return names
}

// CheckVoice fails while the chosen voice is still arriving, since another would speak in its place.
func (p *Panel) CheckVoice() error {
	for _, name := range []string{p.wished(models.Voice).name, p.Voice().Value} {
		if p.isFetching(name) {
			return fmt.Errorf("%s is still being downloaded, and can be heard once it is here", name)
		}
	}
	return nil
}
