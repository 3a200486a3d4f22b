package wayland

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"jarvis/internal/os/portal"
)

var (
	hasInput       = sync.OnceValue(func() bool { return portal.Has("RemoteDesktop") })
	hasClipboard   = sync.OnceValue(func() bool { return portal.Has("Clipboard") })
	hasScreenshots = sync.OnceValue(func() bool { return portal.Has("Screenshot") })
)

// Lacks says why a tool cannot work on this desktop, if it cannot.
func Lacks(tool string) error {
	among := func(tools string) bool { return slices.Contains(strings.Fields(tools), tool) }
	switch {
	case among("get_mouse_position"):
		return errors.New("on Wayland no program is told where the pointer is")
	case among("arrange_window click_element") && !IsGnome():
		return errors.New("of the Wayland desktops, only GNOME lets Jarvis find or change a window's place")
	case among("screenshot look_at_screen find_text_on_screen") && !hasScreenshots():
		return errors.New("this Wayland desktop has no Screenshot portal; install xdg-desktop-portal and the desktop's own back end")
	case among("click right_click double_click move_mouse drag scroll click_element type_text press_key hotkey focus_window close_window arrange_window") && !hasInput():
		return errors.New("this Wayland desktop has no RemoteDesktop portal, so no program may work its keyboard or pointer")
	case among("type_text get_clipboard set_clipboard copy_dictation retry_dictation") && (!hasInput() || !hasClipboard()):
		return errors.New("this Wayland desktop has no Clipboard portal, which typing and the clipboard need")
	}
	return nil
}
