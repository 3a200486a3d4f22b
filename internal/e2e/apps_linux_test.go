package e2e

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/internal/event"
)

func TestOpenAnEditorTypeAndTakeAScreenshot(t *testing.T) {
	j := newJarvis(t, "speak.muted = true").start()
	contains(t, j.must("ask", "Open, Notepad."), "Mousepad")
	t.Cleanup(func() { screen.Command("xdotool", "search", "--class", "mousepad", "windowkill").Run() })
	j.must("ask", "type hello")
	eventually(t, "the editor to have changed", func() bool { return strings.HasPrefix(on(t, "xdotool", "getactivewindow", "getwindowname"), "*") })

	path := j.do(event.OK, "take_screenshot")
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil || picture.Bounds().Dx() != 1280 || picture.At(640, 400) == picture.At(5, 5) || !strings.HasPrefix(path, filepath.Join(screen.Home, "Pictures")) {
		t.Errorf("%s does not show the editor on the desktop (%v)", path, err)
	}
}
