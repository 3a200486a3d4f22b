package wayland

import (
	"image"
	"slices"
	"strings"
	"testing"

	"jarvis/act/desktop"
	"jarvis/act/desktop/atspi"
)

func TestAToolIsToldWhatTheDesktopLacks(t *testing.T) {
	t.Parallel()
	without := func(missing string) features {
		has := func(name string) func() bool { return func() bool { return name != missing } }
		return features{
			places: has("places"), input: has("input"), clipboard: has("clipboard"), screenshots: has("screenshots"), pictures: has("pictures"),
		}
	}
	for _, c := range []struct{ missing, tool, want string }{
		{tool: "type_text"},
		{tool: "get_mouse_position", want: "where the pointer is"},
		{missing: "places", tool: "arrange_window", want: "only GNOME"},
		{missing: "places", tool: "click"},
		{missing: "pictures", tool: "screenshot", want: "OpenGL"},
		{missing: "screenshots", tool: "look_at_screen", want: "no Screenshot portal"},
		{missing: "screenshots", tool: "read_screen"},
		{missing: "input", tool: "type_text", want: "no RemoteDesktop portal"},
		{missing: "input", tool: "get_clipboard", want: "no Clipboard portal"},
		{missing: "clipboard", tool: "type_text", want: "no Clipboard portal"},
		{missing: "clipboard", tool: "hotkey"},
	} {
		err := without(c.missing).lacks(c.tool)
		if (err == nil) != (c.want == "") || (err != nil && !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s without %q: got %v, want %q", c.tool, c.missing, err, c.want)
		}
	}
}

func TestAFrameTakesThePlaceOfItsSizeOrNone(t *testing.T) {
	t.Parallel()
	frames := []atspi.Frame{
		{Window: desktop.Window{ID: 1, Bounds: image.Rect(0, 0, 400, 300)}},
		{Window: desktop.Window{ID: 2, Bounds: image.Rect(0, 0, 900, 100)}},
	}
	treeless, shadowed := image.Rect(0, 0, 500, 310), image.Rect(100, 100, 540, 440)
	want := []desktop.Window{{Bounds: treeless}, {ID: 1, Bounds: image.Rect(120, 118, 520, 418)}, {ID: 2}}
	if got := placed(frames, []image.Rectangle{treeless, shadowed}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTextIsPastedUpToEachEnterOrTab(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"café नमस्ते": "café नमस्ते", "to\tyou\n": "to", "\n\nbye": "\n", "\tbye": "\t"} {
		if got := string(firstPiece([]rune(text))); got != want {
			t.Errorf("%q begins with %q, want %q", text, got, want)
		}
	}
}
