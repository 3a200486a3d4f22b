package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"sync/atomic"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"jarvis/act/desktop"
	"jarvis/act/desktop/backend"
	"jarvis/act/screen/ocr"
	"jarvis/internal/app"
	"jarvis/internal/base/audio"
	"jarvis/internal/control"
	"jarvis/internal/os/sound"
	"jarvis/listen/ears"
	"jarvis/listen/hotkey"
	"jarvis/speak"
	"jarvis/speak/system"
)

// listenFor is how long a microphone has to give some sound.
const listenFor = 700 * time.Millisecond

func (d *doctor) microphone(context.Context) (string, error) {
	var heard atomic.Bool
	device, err := sound.Capture(d.settings.Listen.Device, audio.SpeechRate, sound.Period, func(samples []float32) {
		heard.CompareAndSwap(false, audio.Peak(samples) > 0)
	})
	if err != nil {
		return "", err
	}
	defer device.Close()
	if err := ears.BluetoothWarning(d.settings.Listen); err != nil {
		return "", err
	}
	time.Sleep(listenFor)
	if !heard.Load() {
		return "", fmt.Errorf("“%s” gives only silence; it may be muted or blocked", device.Name())
	}
	return device.Name(), nil
}

func (d *doctor) speaker(context.Context) (string, error) {
	device, err := sound.Playback(d.settings.Speak.Device, speak.OutputRate, func([]float32) {})
	if err != nil {
		return "", err
	}
	defer device.Close()
	return device.Name(), nil
}

func screens(context.Context) (string, error) {
	d, err := backend.Open()
	if err != nil {
		return "", err
	}
	size := desktop.Bounds(d).Size()
	return fmt.Sprintf("%d x %d", size.X, size.Y), cmp.Or(backend.Lacks("type_text"), backend.Lacks("screenshot"))
}

func (d *doctor) key(context.Context) (string, error) {
	if client, err := control.Dial(d.home); err == nil {
		client.Close()
		if client.Resident {
			return "held by the running Jarvis, whose menu names it", nil
		}
	}
	return hotkey.Try(d.settings.Keys, app.Preferences(d.home, d.engines.Settings).Shortcuts)
}

func readsPictures(ctx context.Context) error {
	if err := ocr.Available(); err != nil {
		return err
	}
	picture := image.NewGray(image.Rect(0, 0, 240, 60))
	pen := font.Drawer{Dst: picture, Src: image.White, Face: inconsolata.Bold8x16, Dot: fixed.P(20, 35)}
	pen.DrawString("Ready to read the screen")
	words, err := ocr.Read(ctx, picture)
	if err == nil && len(words) == 0 {
		return errors.New("text recognition read nothing in a test picture, so only programs with an accessibility tree can be read")
	}
	return err
}

func systemSpeaks(ctx context.Context) error {
	_, err := system.Synthesise(ctx, "Ready.", 1)
	return err
}
