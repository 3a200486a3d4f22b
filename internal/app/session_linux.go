package app

import (
	"context"
	"errors"
	"fmt"
	"os"

	"jarvis/act/desktop/atspi"
	"jarvis/internal/x11"
)

func needDesktop() error {
	if x11.Wayland() {
		return nil
	}
	display, err := x11.Open()
	if err != nil {
		return fmt.Errorf("the tray program needs a desktop, and %w.\n"+
			"Without one, type a request:  jarvis ask \"what time is it\"\n"+
			"Or try it on a headless one:  ./build.sh desk bin/jarvis", err)
	}
	display.Close()
	return nil
}

// globalKeysWork fails on Wayland, where a key can be registered with Xwayland but never fires.
func globalKeysWork() error {
	if !x11.Wayland() {
		return nil
	}
	program, err := os.Executable()
	return errors.Join(fmt.Errorf("on Wayland the talk key cannot work. In your desktop's keyboard settings, add a shortcut that runs: %q talk", program), err)
}

func accessibility(ctx context.Context) error {
	_, err := new(atspi.Reader).Connect(ctx)
	return err
}
