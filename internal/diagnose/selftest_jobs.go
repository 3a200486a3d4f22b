package diagnose

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"sync/atomic"
	"time"

	"jarvis/act/desktop"
	"jarvis/act/desktop/backend"
	"jarvis/internal/app"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/keys"
	"jarvis/internal/control"
	"jarvis/internal/os/overlay"
	"jarvis/internal/os/pane"
	"jarvis/internal/os/sound"
	"jarvis/listen/hotkey"
	"jarvis/speak"
)

func (t *selfTest) typing(ctx context.Context) error {
	const text = "Hello, café नमस्ते 123."
	if _, err := t.do(ctx, "type_text", `{"text":"`+text+`"}`); err != nil {
		return err
	}
	return t.expect(ctx, "the field does not hold what was typed", func(s pane.State) bool { return s.Field == text })
}

func (t *selfTest) clipboard(ctx context.Context) (err error) {
	const text = "copied é"
	if _, err := t.do(ctx, "set_clipboard", `{"text":"`+text+`"}`); err != nil {
		return err
	}
	defer func() {
		if _, undone := t.do(context.WithoutCancel(ctx), "undo", "{}"); undone != nil {
			err = errors.Join(err, fmt.Errorf("what it held was not put back: %w", undone))
		}
	}()
	if _, err := t.do(ctx, "hotkey", `{"keys":"ctrl+v"}`); err != nil {
		return err
	}
	return t.expect(ctx, "what was copied could not be pasted", func(s pane.State) bool { return strings.HasSuffix(s.Field, text) })
}

func (t *selfTest) controls(ctx context.Context) error {
	if err := backend.Accessibility(ctx); err != nil && isWine() {
		return skipped{errors.New("there is no UI Automation under Wine")}
	}
	if _, err := t.do(ctx, "click_element", `{"name":"`+buttonName+`"}`); err != nil {
		return err
	}
	return t.expect(ctx, "the click missed the button", func(s pane.State) bool { return s.Presses == 1 })
}

// presses counts what a key reports.
type presses struct{ downs, ups atomic.Int32 }

func (p *presses) DictationKey(bool) {}
func (p *presses) KeyLost()          {}

func (p *presses) Key(down bool) {
	if down {
		p.downs.Add(1)
	} else {
		p.ups.Add(1)
	}
}

// talkKey takes the key as the tray program does, and presses it.
func (t *selfTest) talkKey(ctx context.Context) error {
	if client, err := control.Dial(t.home); err == nil {
		client.Close()
		return skipped{errors.New("the running Jarvis has the key; quit it to have this tried")}
	}
	shortcuts := app.Preferences(t.home, t.engines.Settings).Shortcuts
	if shortcuts.AreSet() {
		return skipped{errors.New("the key is a shortcut of GNOME's, which needs the running Jarvis")}
	}
	var seen presses
	answers := make(chan error, 8)
	held := hotkey.NewKeys(hotkey.Options{
		Presses: &seen, Shortcuts: shortcuts, Answered: func() {}, Trouble: func(_ string, err error) { answers <- err },
	})
	defer held.Close()
	held.Apply(t.settings.Keys)
	select {
	case err := <-answers:
		if err != nil {
			return err
		}
	case <-time.After(consentTime):
		return errors.New("the desktop did not answer the request for the key")
	case <-ctx.Done():
		return ctx.Err()
	}
	time.Sleep(time.Second) // its dialog goes, and the key comes into force
	if err := t.press(ctx, held.Apply(t.settings.Keys).Talk); err != nil {
		return err
	}
	return t.expect(ctx, "no press and release arrived", func(pane.State) bool { return seen.downs.Load() > 0 && seen.ups.Load() > 0 })
}

// press goes past the tools, which never send one of Jarvis's own keys.
func (t *selfTest) press(ctx context.Context, text string) error {
	if err := backend.Lacks("hotkey"); err != nil {
		return skipped{fmt.Errorf("it is bound, but cannot be pressed from here: %w", err)}
	}
	chord, err := keys.Parse(text)
	if err := errors.Join(err, t.inFront(ctx)); err != nil {
		return err
	}
	d, _ := t.scratch.Session.Desktop() // the window is on it
	return d.Press(ctx, chord)
}

// look captures a patch of the screen, which is kept nowhere.
func (t *selfTest) look() (image.Image, error) {
	if err := backend.Lacks("screenshot"); err != nil {
		return nil, skipped{err}
	}
	d, err := t.scratch.Session.Desktop()
	if err != nil {
		return nil, err
	}
	return d.Capture(patchOf(d))
}

// patchOf is a small place on the first monitor.
func patchOf(d desktop.Screen) image.Rectangle {
	return image.Rect(0, 0, 40, 40).Add(desktop.Centre(d.Monitors()[0]))
}

func (t *selfTest) screenshot(context.Context) error {
	_, err := t.look()
	return err
}

func (t *selfTest) overlay(ctx context.Context) error {
	d, err := t.scratch.Session.Desktop()
	if err != nil {
		return err
	}
	if !backend.AllowsOverlay(d) {
		return skipped{errors.New("this desktop allows none, so numbers are shown on the page")}
	}
	if err := t.inFront(ctx); err != nil {
		return err
	}
	magenta, patch, focused := color.RGBA{R: 255, B: 255, A: 255}, image.NewRGBA(patchOf(d)), d.FocusedID()
	draw.Draw(patch, patch.Rect, image.NewUniform(magenta), image.Point{}, draw.Src)
	var shown overlay.Overlay
	defer shown.Hide()
	if err := shown.Show([]*image.RGBA{patch}); err != nil {
		return err
	}
	time.Sleep(500 * time.Millisecond)
	if d.FocusedID() != focused {
		return errors.New("it has taken the focus")
	}
	picture, err := t.look()
	if reason, is := errors.AsType[skipped](err); is {
		return skipped{fmt.Errorf("it opens and takes no focus, but cannot be looked at: %w", reason.error)}
	} else if err != nil {
		return err
	}
	middle := desktop.Centre(picture.Bounds())
	if r, g, b, _ := picture.At(middle.X, middle.Y).RGBA(); r < 0xc000 || g > 0x4000 || b < 0x8000 { // a night light dims blue
		return errors.New("it is not where it was put")
	}
	return nil
}

// sound plays a tone, and sees that both devices keep pace. Whether it was heard, only the user knows.
func (t *selfTest) sound(ctx context.Context) error {
	const length, pitch, loudness = 700 * time.Millisecond, 660, 0.1
	var played, recorded atomic.Int64
	microphone, err := sound.Capture(t.settings.Listen.Device, audio.SpeechRate, sound.Period, func(samples []float32) {
		recorded.Add(int64(len(samples)))
	})
	if err != nil {
		return err
	}
	defer microphone.Close()
	speaker, err := sound.Playback(t.settings.Speak.Device, speak.OutputRate, func(samples []float32) {
		for i := range samples {
			samples[i] = float32(loudness * math.Sin(2*math.Pi*pitch*float64(played.Add(1))/speak.OutputRate))
		}
	})
	if err != nil {
		return err
	}
	defer speaker.Close()
	isDone := func(count *atomic.Int64, rate float64) func() bool {
		return func() bool { return float64(count.Load()) >= length.Seconds()*rate }
	}
	switch {
	case !desktop.Await(ctx, effectTime, isDone(&played, speak.OutputRate)):
		return errors.New("the speaker takes no sound")
	case !desktop.Await(ctx, effectTime, isDone(&recorded, audio.SpeechRate)):
		return errors.New("the microphone gives no sound")
	}
	return nil
}
