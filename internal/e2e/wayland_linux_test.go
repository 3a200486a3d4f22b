package e2e

import (
	"bytes"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/act/screen/marks"
	"jarvis/installer/entry"
	"jarvis/internal/base/event"
	"jarvis/internal/testbed/desk"
)

const control, alt, shift, space = 0xffe3, 0xffe9, 0xffe1, ' '

// onGnome makes a fresh GNOME the desktop of one test.
func onGnome(t *testing.T) *desk.Person {
	inSuite(t, "wayland")
	return startDesk(t, desk.StartWayland).Person
}

func (j *jarvis) awaitKey() {
	eventually(j.t, "the desktop to bind the key", func() bool { return strings.Contains(j.run().err, "Hold Ctrl+Alt+Space") })
	time.Sleep(time.Second)
}

func (j *jarvis) openGnomeEditor() {
	j.do(event.OK, "open_app", params("app_name", "text editor"))
	eventually(j.t, "the editor", func() bool { return strings.Contains(j.run("do", "get_active_window").out, "Text Editor") })
}

func TestWaylandTheKeysAndToolsWorkAndConsentOutlastsARestart(t *testing.T) {
	user, recording := onGnome(t), utterance(t, "Set a timer for ten minutes.")
	j := newJarvis(t, muted+"notices.heard = false").start()
	j.awaitKey()
	for _, releases := range [][]uint32{{space, alt, control}, {control, alt, space}} { // the second order gives no release
		user.Keys(true, control, alt, space)
		next[event.Listening](j)
		speak(t, recording)
		user.Keys(false, releases...)
		j.expectTool("set_timer")
		j.do(event.OK, "cancel_timer", params("label", "all"))
		j.expectTool("cancel_timer")
	}

	contains(t, j.do(event.Failed, "type_text", params("text", "lost")), "focus")
	j.openGnomeEditor()
	j.do(event.OK, "set_clipboard", params("text", "kept"))
	j.do(event.OK, "type_text", params("text", "café नमस्ते\n"))
	contains(t, j.do(event.OK, "read_screen"), "café नमस्ते")
	contains(t, j.do(event.OK, "get_clipboard"), "kept")

	j.passOverEvents()
	user.Keys(true, control, alt, shift, space)
	next[event.Listening](j)
	speak(t, utterance(t, "The meeting is on Friday."))
	user.Keys(false, space, shift, alt, control)
	next[event.Done](j)
	contains(t, j.do(event.OK, "read_screen"), "meeting is on Friday")
	j.do(event.OK, "hotkey", params("keys", "ctrl+a"))
	j.do(event.OK, "hotkey", params("keys", "ctrl+c"))
	eventually(t, "the copy", func() bool { return strings.Contains(j.do(event.OK, "get_clipboard"), "नमस्ते") })

	j.do(event.OK, "click_element", params("name", "New Tab"))
	eventually(t, "an empty tab", func() bool { return strings.Contains(j.do(event.OK, "get_active_window"), "New Document") })
	picture := j.do(event.OK, "screenshot")
	if files, _ := filepath.Glob(j.file("*/*.png")); len(files) > 0 {
		t.Errorf("the portal's files are left: %q", files)
	}
	info, err := os.Stat(picture)
	if err != nil || info.Size() < 5000 {
		t.Errorf("the screenshot: %v", err)
	}
	contains(t, j.do(event.Failed, "get_mouse_position"), "Wayland")
	contains(t, j.must("doctor"), "AppIndicator")

	j.must("quit")
	asked := user.Dialogs.Load()
	j.passOverEvents()
	j.start().awaitKey()
	j.do(event.OK, "type_text", params("text", "again"))
	j.do(event.OK, "screenshot")
	again := user.Dialogs.Load() - asked
	if asked == 0 || again > 0 {
		t.Errorf("%d dialogs at first, and %d at the second start", asked, again)
	}

	j.do(event.OK, "arrange_window", params("name", "text editor", "how", "left"))
	eventually(t, "the left half", func() bool { return strings.Contains(j.do(event.OK, "get_active_window"), "(640x") })
	j.do(event.OK, "hotkey", params("keys", "ctrl+n"))
	eventually(t, "a second window", func() bool { return strings.Contains(j.do(event.OK, "get_active_window"), "New Document") })
	j.do(event.OK, "focus_window", params("name", "again"))
	j.do(event.OK, "close_window", params("name", "New Document"))
	eventually(t, "it to close", func() bool { return !strings.Contains(j.do(event.OK, "list_running_apps"), "New Document") })
}

func TestWaylandARefusalIsRespectedAndAGnomeShortcutServesWithoutThePortal(t *testing.T) {
	user := onGnome(t)
	user.Refuses.Store(true)
	list := []string{"org.gnome.settings-daemon.plugins.media-keys", "custom-keybindings"}
	gsettings := filepath.Join(filepath.Dir(screen(t).Home), "bin", "gsettings")
	on(t, gsettings, slices.Concat([]string{"set"}, list, []string{"['/mine/']"})...)
	j := newJarvis(t, muted)
	j.must("settings", "gnome_shortcut", "on")
	contains(t, on(t, gsettings, append([]string{"get"}, list...)...), "'/mine/'", "jarvis-talk", "jarvis-dictate")
	// GNOME's own files do not have Jarvis, so its command is swapped for one that leaves a mark.
	mark := filepath.Join(j.home, "mark")
	ours := list[0] + ".custom-keybinding:/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/jarvis-talk/"
	contains(t, on(t, gsettings, "get", ours, "command"), program+"' talk")
	on(t, gsettings, "set", ours, "command", "touch "+mark)
	eventually(t, "the shortcut to run its command", func() bool {
		user.Keys(true, control, alt, space)
		user.Keys(false, space, alt, control)
		time.Sleep(500 * time.Millisecond)
		return exists(mark)
	})

	j.start().openGnomeEditor()
	for range 2 {
		contains(t, j.do(event.Failed, "type_text", params("text", "no")), "you refused")
	}
	if n := user.Dialogs.Load(); n != 1 {
		t.Errorf("the user was asked %d times", n)
	}
	j.must("settings", "gnome_shortcut", "off")
	if left := on(t, gsettings, append([]string{"get"}, list...)...); left != "['/mine/']" {
		t.Errorf("the shortcuts are %s", left)
	}
}

func TestWaylandControlsAreWorkedByNameAndByNumberOnAnOverlayOrOnThePage(t *testing.T) {
	onGnome(t)
	j := newJarvis(t, plainVoice).start()
	j.awaitKey()
	j.do(event.OK, "screenshot") // whose dialog takes the focus, once
	j.openGnomeEditor()
	j.sees("put cat and dog in the text box", "cat and dog")
	j.sees("select all, copy, press end and paste", "cat and dogcat and dog")
	j.sees("show numbers", "[#1 ")
	if picture, err := jpeg.DecodeConfig(bytes.NewReader(next[event.Marks](j).JPEG)); err != nil || picture.Width < 1000 {
		t.Errorf("the page's picture is %v: %v", picture, err)
	}
	j.sees(j.numberOf("button New Tab"), "New Document")
	if len(next[event.Marks](j).JPEG) > 0 {
		t.Error("the picture has stayed")
	}
	j.sees("close tab", "cat and dog")
	j.sees("find dog in this document", "] dog")
	j.tell("press escape")

	j.must("quit")
	j.env = append(j.env, screen(t).Xwayland()...)
	j.passOverEvents()
	j.start().awaitKey()
	j.tell("show numbers")
	if n := j.markedInAScreenshot(); n < 200 {
		t.Errorf("%d pixels are marked", n)
	}
	j.sees(j.numberOf("button New Tab"), "New Document")
}

func (j *jarvis) markedInAScreenshot() int {
	file, _ := os.ReadFile(j.do(event.OK, "screenshot"))
	picture, _ := png.Decode(bytes.NewReader(file))
	return bytes.Count(marks.Over(picture, picture.Bounds(), nil).Pix, []byte{marks.Paper.R, marks.Paper.G, marks.Paper.B})
}

func TestWaylandTheSelfTestPasses(t *testing.T) {
	onGnome(t)
	j := newJarvis(t, muted)
	j.env = append(j.env, screen(t).Xwayland()...)
	j.passesSelfTest()
}

// Jarvis asks under its own id, as it does when it is started from the menu, while another program is in front.
func TestWaylandTheFirstScreenshotIsAskedForBehindAnotherWindow(t *testing.T) {
	user := onGnome(t)
	j := newJarvis(t, muted)
	j.openGnomeEditor()
	for range 2 {
		j.do(event.OK, "screenshot")
	}
	var allowed map[string][]string
	const store = "org.freedesktop.impl.portal.PermissionStore"
	sessionBus(t).Object(store, "/org/freedesktop/impl/portal/PermissionStore").Call(store+".Lookup", 0, "screenshot", "screenshot").
		Store(&allowed, new(dbus.Variant))
	if n := user.Dialogs.Load(); n != 1 || len(allowed) != 1 || !slices.Equal(allowed[entry.ID], []string{"yes"}) {
		t.Errorf("%d dialogs have allowed %v", n, allowed)
	}
	contains(t, j.do(event.OK, "get_active_window"), "Text Editor")
}
