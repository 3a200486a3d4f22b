package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/desk"
)

// onPlasma makes a fresh Plasma the desktop of one test.
func onPlasma(t *testing.T) *desk.Person {
	inSuite(t, "plasma")
	user := startDesk(t, desk.StartPlasma).Person
	t.Cleanup(func() {
		if log, _ := os.ReadFile(filepath.Join(screen(t).Home, "../run/plasma.log")); t.Failed() {
			t.Logf("%s", log[max(0, len(log)-1500):])
		}
	})
	return user
}

// lent is the path of one of the desktop's own programs.
func lent(t *testing.T, program string) string {
	return filepath.Join(screen(t).Home, "../bin", program)
}

func (j *jarvis) isInFront(title string) {
	j.t.Helper()
	eventually(j.t, title, func() bool { return strings.Contains(j.run("do", "get_active_window").out, title) })
}

// openKWrite goes past its welcome page, which takes no text.
func (j *jarvis) openKWrite() {
	j.do(event.OK, "open_app", params("app_name", "text editor"))
	j.isInFront("Welcome")
	j.do(event.OK, "click_element", params("name", "New File"))
	j.isInFront("Untitled")
}

func TestPlasmaAHeldKeyOutlastsAPauseAndConsentARestart(t *testing.T) {
	user, first, second := onPlasma(t), utterance(t, "Set a timer"), utterance(t, "for ten minutes.")
	j := newJarvis(t, muted+"notices.heard = false").start()
	j.awaitKey()
	for _, releases := range [][]uint32{{space, alt, control}, {control, alt, space}} {
		user.Keys(true, control, alt, space)
		next[event.Listening](j)
		speak(t, first)
		time.Sleep(3 * time.Second) // which would end a tap
		speak(t, second)
		user.Keys(false, releases...)
		contains(t, next[event.Response](j).Speak, "10 minutes")
	}
	j.openKWrite()
	j.do(event.OK, "type_text", params("text", "Notes: "))
	j.passOverEvents()
	user.Keys(true, control, alt, shift, space)
	next[event.Listening](j)
	speak(t, utterance(t, "The meeting is on Friday."))
	user.Keys(false, space, shift, alt, control)
	next[event.Done](j)
	contains(t, j.do(event.OK, "read_screen"), "meeting is on Friday")

	j.must("quit")
	asked := user.Dialogs.Load()
	j.passOverEvents()
	j.start().awaitKey()
	j.do(event.OK, "type_text", params("text", "again"))
	if again := user.Dialogs.Load() - asked; asked == 0 || again > 0 {
		t.Errorf("%d dialogs at first, and %d at the second start", asked, again)
	}
}

func TestPlasmaWhatWasCopiedBeforeIsReadAndOutlastsTyping(t *testing.T) {
	onPlasma(t)
	background(t, screen(t).Command(lent(t, "wl-copy"), "--foreground", "kept from before"))
	held := func() string { return capture(t, screen(t).Command(lent(t, "wl-paste"))).out }
	eventually(t, "the copy", func() bool { return held() == "kept from before" })
	j := newJarvis(t, muted).start()
	j.awaitKey()
	contains(t, j.do(event.OK, "get_clipboard"), "kept from before")
	j.openKWrite()
	j.do(event.OK, "type_text", params("text", "café नमस्ते\n"))
	contains(t, j.do(event.OK, "read_screen"), "café नमस्ते")
	time.Sleep(35 * time.Second) // after which an unused session ends
	contains(t, held(), "kept from before")
	j.do(event.OK, "hotkey", params("keys", "ctrl+a"))
	j.do(event.OK, "hotkey", params("keys", "ctrl+c"))
	eventually(t, "the copy", func() bool { return strings.Contains(j.do(event.OK, "get_clipboard"), "नमस्ते") })
}

func TestPlasmaWindowsAreListedFocusedArrangedAndWorked(t *testing.T) {
	onPlasma(t)
	j := newJarvis(t, plainVoice)
	j.env = append(j.env, screen(t).Xwayland()...)
	j.start().awaitKey()
	for _, name := range []string{"apples.txt", "pears.txt"} {
		j.put(name, "")
		background(t, screen(t).Command(lent(t, "kwrite"), j.file(name)))
		j.isInFront(name)
	}
	contains(t, j.do(event.OK, "list_running_apps"), "apples.txt", "pears.txt")
	j.do(event.OK, "focus_window", params("name", "apples"))
	j.isInFront("apples")
	for _, c := range [][2]string{{"left", "(640x"}, {"maximise", "(1280x"}, {"right", " at 640, "}} {
		j.do(event.OK, "arrange_window", params("name", "apples", "how", c[0]))
		j.isInFront(c[1])
	}
	j.sees("type cat and dog", "cat and dog")
	j.tell("click the Save button")
	eventually(t, "the file", func() bool {
		saved, _ := os.ReadFile(j.file("apples.txt"))
		return strings.Contains(strings.ToLower(string(saved)), "cat and dog")
	})
	j.sees("show numbers", "[#1 ")
	j.tell(j.numberOf("button New"))
	j.isInFront("Untitled")
	j.do(event.OK, "arrange_window", params("name", "Untitled", "how", "minimise"))
	j.isInFront("pears")
	j.do(event.OK, "close_window", params("name", "pears"))
	eventually(t, "it to close", func() bool { return !strings.Contains(j.do(event.OK, "list_running_apps"), "pears") })
	j.do(event.OK, "focus_window", params("name", "Untitled"))
	j.isInFront("Untitled")
	contains(t, j.do(event.Failed, "screenshot"), "OpenGL")
}

func TestPlasmaARefusalIsRespected(t *testing.T) {
	user := onPlasma(t)
	j := newJarvis(t, muted).start()
	j.awaitKey()
	user.Refuses.Store(true)
	before := user.Dialogs.Load()
	for range 2 {
		contains(t, j.do(event.Failed, "get_clipboard"), "you refused")
	}
	if n := user.Dialogs.Load() - before; n != 1 {
		t.Errorf("the user was asked %d times", n)
	}
}

// With no GPU, KWin gives no pictures.
func TestPlasmaTheSelfTestPasses(t *testing.T) {
	onPlasma(t)
	j := newJarvis(t, muted)
	j.env = append(j.env, screen(t).Xwayland()...)
	j.passesSelfTest("screenshot", "overlay")
}
