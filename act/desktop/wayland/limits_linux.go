package wayland

import (
	"slices"
	"sync"

	"jarvis/internal/os/kwin"
	"jarvis/internal/os/portal"
)

// features are what a Wayland desktop may offer. Each is asked for only when a tool needs it.
type features struct{ places, input, clipboard, screenshots, pictures func() bool }

var thisDesktop = features{
	places:      TellsPlaces,
	pictures:    sync.OnceValue(func() bool { return !kwin.IsRunning() || kwin.CanCapture() }),
	input:       sync.OnceValue(func() bool { return portal.Has("RemoteDesktop") }),
	clipboard:   sync.OnceValue(func() bool { return portal.Has("Clipboard") }),
	screenshots: sync.OnceValue(func() bool { return portal.Has("Screenshot") }),
}

// TellsPlaces reports whether the desktop lets Jarvis know where its windows are.
func TellsPlaces() bool { return IsGnome() || kwin.IsRunning() }

// The tools, by what they need.
var (
	needPlaces = []string{
		"arrange_window", "arrange_desktop", "click_element", "fill_field", "set_checkbox", "choose_option", "scroll_to", "drag_element",
		"show_numbers",
	}
	needScreenshots = []string{"screenshot", "look_at_screen", "find_text_on_screen", "show_grid"}
	needClipboard   = []string{"type_text", "get_clipboard", "set_clipboard", "copy_dictation", "retry_dictation"}
	needInput       = []string{
		"click", "right_click", "double_click", "move_mouse", "drag", "scroll", "click_element",
		"type_text", "press_key", "hotkey", "focus_window", "close_window", "arrange_window",
		"shortcut", "repeat_key", "submit_form", "close_dialog", "keep_scrolling", "pick_number", "show_grid",
	}
)

// Lacks says why a tool cannot work on this desktop, if it cannot.
func Lacks(tool string) error { return thisDesktop.lacks(tool) }

func (has features) lacks(tool string) error {
	switch {
	case tool == "get_mouse_position":
		return replies.Say("lacks.pointer").Err()
	case slices.Contains(needPlaces, tool) && !has.places():
		return replies.Say("lacks.places").Err()
	case slices.Contains(needScreenshots, tool) && !has.screenshots():
		return replies.Say("lacks.screenshots").Err()
	case slices.Contains(needScreenshots, tool) && !has.pictures():
		return replies.Say("lacks.pictures").Err()
	case slices.Contains(needInput, tool) && !has.input():
		return replies.Say("lacks.input").Err()
	case slices.Contains(needClipboard, tool) && (!has.input() || !has.clipboard()):
		return replies.Say("lacks.clipboard").Err()
	}
	return nil
}
