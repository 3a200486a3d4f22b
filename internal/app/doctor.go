package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"jarvis/act/code/sandbox"
	"jarvis/act/desktop"
	"jarvis/act/screen/ocr"
	"jarvis/act/system"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/child"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/store"
	"jarvis/internal/control"
	"jarvis/internal/os/sound"
	"jarvis/listen/parakeet"
	"jarvis/listen/whisper"
	"jarvis/speak"
	"jarvis/speak/espeak"
	systemvoice "jarvis/speak/system"
	"jarvis/tray"
)

// Finding is the result of one check.
type Finding struct {
	Topic string
	Text  string
	Err   error
	Vital bool // no command works without this
}

type doctor struct {
	home     home.Home
	settings config.Config
	engines  *Engines
}

// Doctor checks each part of Jarvis by using it, and reports as it goes. It downloads nothing.
func Doctor(ctx context.Context, h home.Home, cache models.Cache, report func(Finding)) {
	settings, settingsErr := config.Load(h.Settings())
	if settingsErr != nil {
		settings = config.Default()
	}
	d := doctor{h, settings, NewEngines(ctx, h, cache, func() config.Config { return settings })}
	d.engines.native = engines.Find
	report(Finding{"settings", h.Settings(), settingsErr, true})
	for _, check := range []struct {
		topic string
		vital bool
		run   func(context.Context) (string, error)
	}{
		{"data", true, d.data}, {"engines", true, d.native}, {"recognition", false, d.recognition}, {"voice", false, d.voice},
		{"language model", false, d.language}, {"microphone", false, d.microphone}, {"speaker", false, d.speaker},
		{"desktop", false, screens}, {"talk key", false, d.key}, {"tray", false, present(func(context.Context) error { return tray.Available() })},
		{"accessibility", false, present(accessibility)}, {"OCR", false, present(readsPictures)},
		{"system voice", false, present(systemSpeaks)}, {"volume", false, system.Loudness}, {"notices", false, present(func(context.Context) error { return tray.TryNotice() })},
		{"python", false, toolkit{settings: d.engines.settings}.code().Python}, {"sandbox", false, present(sandbox.Probe)},
	} {
		text, err := check.run(ctx)
		report(Finding{check.topic, text, err, check.vital})
	}
}

func (d doctor) data(ctx context.Context) (string, error) {
	s, err := store.Open(ctx, d.home.Database())
	if err != nil {
		return "", err
	}
	return d.home.Database(), s.Close()
}

func (doctor) native(ctx context.Context) (string, error) {
	e, err := engines.Find()
	if err != nil {
		return "", err
	}
	if _, err := child.Output(ctx, e.LlamaServer("--version")); err != nil {
		return "", fmt.Errorf("llama-server does not run: %w", err)
	}
	return fmt.Sprintf("%s (%s)", e.Dir, e.Route), nil
}

// pending words a small model that has not been fetched yet.
func (d doctor) pending(name string) (string, error) {
	m, err := d.engines.cache.Find(name)
	switch {
	case err != nil || d.engines.cache.Installed(m):
		return "", err
	case d.engines.cache.Refusal(m) != "":
		return "", fmt.Errorf("%s", d.engines.cache.Refusal(m))
	}
	return name + " will be fetched when it is first needed", nil
}

var feature = regexp.MustCompile(`\b(AVX\w*|SSE3|FMA) = 1`)

func (d doctor) recognition(ctx context.Context) (string, error) {
	name := d.engines.SpeechModel()
	if text, err := d.pending(name); text != "" || err != nil {
		return text, err
	}
	recogniser := d.engines.recogniser(name)
	took, err := timeCommand(ctx, recogniser)
	if err != nil {
		return "", err
	}
	features := whisper.Features
	if recogniser.isParakeet {
		features = parakeet.Features
	}
	advice := speechAdvice(name, took)
	if _, offer := EnglishSpeechModel(d.engines.cache, d.settings.Listen); offer && !d.settings.Assistant.Hinglish() {
		advice = "Parakeet hears better: `jarvis models get " + models.Parakeet + "`"
	}
	used := strings.ReplaceAll(strings.Join(feature.FindAllString(features(), -1), " "), " = 1", "")
	return fmt.Sprintf("%s on %d threads (%s) takes %d ms for a command; %s", name, threads(d.settings.Listen.Threads, 8), used,
		took.Milliseconds(), advice), nil
}

func (d doctor) voice(ctx context.Context) (string, error) {
	e, _ := engines.Find() // reported above
	if _, err := espeak.Phonemes(ctx, e.EspeakCommand(), "en", "ready"); err != nil {
		return "", err
	}
	name := cmp.Or(d.settings.Speak.URL, d.engines.VoiceName())
	if m, _ := d.engines.cache.Find(name); name != SystemVoice && name != d.settings.Speak.URL {
		for _, part := range []string{name, cmp.Or(m.Needs, name)} {
			if text, err := d.pending(part); text != "" || err != nil {
				return text, err
			}
		}
	}
	var fault error
	d.engines.VoiceTrouble = func(err error) { fault = err }
	_, err := d.engines.Synthesise(ctx, "Ready.")
	return name, cmp.Or(err, fault)
}

func (d doctor) language(context.Context) (string, error) {
	if s := d.settings.Model; ServerURL(s) != "" {
		return strings.TrimSpace(s.Name + " at " + ServerURL(s)), nil
	}
	m, err := LanguageModel(d.engines.cache, d.settings.Model)
	return m.Name + gpuAdvice(d.settings.Model), err
}

func (d doctor) microphone(context.Context) (string, error) {
	var heard atomic.Bool
	device, err := sound.Capture(d.settings.Listen.Device, audio.SpeechRate, sound.Period, func(samples []float32) { heard.CompareAndSwap(false, audio.Peak(samples) > 0) })
	if err != nil {
		return "", err
	}
	defer device.Close()
	if err := bluetoothWarning(d.settings.Listen); err != nil {
		return "", err
	}
	if time.Sleep(700 * time.Millisecond); !heard.Load() {
		return "", fmt.Errorf("“%s” gives only silence; it may be muted or blocked", device.Name())
	}
	return device.Name(), nil
}

func (d doctor) speaker(context.Context) (string, error) {
	device, err := sound.Playback(d.settings.Speak.Device, speak.OutputRate, func([]float32) {})
	if err != nil {
		return "", err
	}
	defer device.Close()
	return device.Name(), nil
}

func screens(context.Context) (string, error) {
	d, err := openDesktop()
	if err != nil {
		return "", err
	}
	size := desktop.Bounds(d).Size()
	return fmt.Sprintf("%d x %d", size.X, size.Y), cmp.Or(lacks("type_text"), lacks("screenshot"))
}

func (d doctor) key(context.Context) (string, error) {
	if client, err := control.Dial(d.home); err == nil {
		if client.Close(); client.Resident {
			return "held by the running Jarvis, whose menu names it", nil
		}
	}
	if !grabsKeys() {
		_, err := desktopKeys(d.settings.Keys)
		return "passed on by the desktop", err
	}
	key := talkKey()
	defer key.unbind()
	err := key.bind(d.settings.Keys.Talk, func(bool) {})
	return key.label, err
}

func readsPictures(ctx context.Context) error {
	if err := ocr.Available(); err != nil {
		return err
	}
	picture := image.NewGray(image.Rect(0, 0, 240, 60))
	(&font.Drawer{Dst: picture, Src: image.White, Face: inconsolata.Bold8x16, Dot: fixed.P(20, 35)}).DrawString("Ready to read the screen")
	words, err := ocr.Read(ctx, picture)
	if err == nil && len(words) == 0 {
		return errors.New("text recognition read nothing in a test picture, so only programs with an accessibility tree can be read")
	}
	return err
}

func systemSpeaks(ctx context.Context) error {
	_, err := systemvoice.Synthesise(ctx, "Ready.", 1)
	return err
}

func present(check func(context.Context) error) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) { return "works", check(ctx) }
}
