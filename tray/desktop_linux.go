package tray

import (
	"fmt"

	"jarvis/internal/os/x11"
)

// NeedDesktop says what to do on a machine that has none.
func NeedDesktop() error {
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
