package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"jarvis/internal/base/event"
)

func TestAnyTextArrivesUnderAnyLayout(t *testing.T) {
	t.Parallel()
	const text = "Hello, café. नमस्ते\n\tПривет! <a> \"Z\" 🎉 कखगघचछजझटठडढणतथदधनपफबभमयरलवशषसह"
	for _, layout := range []string{"us", "us(dvorak)", "de", "ru", "us,ru"} {
		t.Run(layout, func(t *testing.T) {
			on(t, "setxkbmap", "-option", "", "-option", "grp:sclk_toggle", layout)
			e := openEditor(newJarvis(t, ""))
			if layout == "us" || layout == "us,ru" { // with Caps Lock on, and in the second layout
				lock := map[string]string{"us": "66", "us,ru": "78"}[layout]
				on(t, "xdotool", "key", lock)
			}
			e.do(event.OK, "type_text", params("text", text))
			e.saves(text)
		})
	}
}

func TestTypingWaitsForCtrlAndLeavesNoKeyDown(t *testing.T) {
	t.Parallel()
	e := openEditor(newJarvis(t, plainVoice).start())
	release := holdKey(t, "ctrl")
	cancelled := background(t, e.command("do", "type_text", params("text", "never")))
	next[event.Executing](e.jarvis)
	e.must("stop")
	typing := background(t, e.command("do", "type_text", params("text", "quit now"))) // Ctrl+Q would end the editor
	next[event.Executing](e.jarvis)
	time.Sleep(300 * time.Millisecond) // in which nothing must be typed
	release()
	if typing.Err() != nil || cancelled.Err() == nil {
		t.Errorf("typing: %v; the cancelled one: %v", typing.Err(), cancelled.Err())
	}
	e.saves("quit now")

	long := background(t, e.command("do", "type_text", params("text", strings.Repeat("Q", 20000))))
	eventually(t, "the typing to begin", func() bool { return strings.HasPrefix(activeTitle(t), "*") })
	e.must("stop")
	<-long.Done()
	on(t, "xdotool", "key", "ctrl+a", "38") // the bare keycode of "a", which a stuck Shift would change
	e.saves("a")
}

func TestABusyProgramGetsTheTextAndThePictureStaysOnTheClipboard(t *testing.T) {
	t.Parallel()
	e := openEditor(newJarvis(t, ""))
	picture := e.do(event.OK, "screenshot")
	want, _ := os.ReadFile(picture)
	background(t, screen(t).Command("xclip", "-quiet", "-selection", "clipboard", "-target", "image/png", picture))
	clipboard := func() string {
		data, _ := screen(t).Command("xclip", "-out", "-selection", "clipboard", "-target", "image/png").Output()
		return string(data)
	}
	eventually(t, "the picture to be copied", func() bool { return clipboard() == string(want) })

	syscall.Kill(e.pid, syscall.SIGSTOP)
	time.AfterFunc(5*time.Second, func() { syscall.Kill(e.pid, syscall.SIGCONT) }) // past the two looks at its tree, which time out
	e.do(event.OK, "type_text", params("text", "naïve नमस्ते"))
	e.saves("naïve नमस्ते")
	contains(t, e.do(event.Failed, "get_clipboard"), "image/png")

	e.do(event.OK, "set_clipboard", params("text", "copied 🎉\n"))
	got := e.do(event.OK, "read_clipboard")
	if got != "copied 🎉\n" || on(t, "xclip", "-out", "-selection", "clipboard") != "copied 🎉" {
		t.Errorf("the clipboard holds %q", got)
	}
	e.must("undo")
	if clipboard() != string(want) {
		t.Error("undo did not bring the picture back")
	}
}

// terminal opens an xterm that writes each key to a file at once.
func terminal(t *testing.T) (typed func() string) {
	file := filepath.Join(t.TempDir(), "typed")
	window(t, "Shell", "xterm", "-T", "Shell", "-e", "sh", "-c", `stty -icanon; cat > "$0"`, file)
	return func() string {
		data, _ := os.ReadFile(file)
		return string(data)
	}
}

func TestATerminalGetsTheTextAndNoEnter(t *testing.T) {
	t.Parallel()
	typed, j := terminal(t), newJarvis(t, "")
	j.do(event.OK, "type_text", params("text", "echo 'é $HOME'"))
	j.do(event.OK, "press_key", params("key", "Tab"))
	eventually(t, "the text", func() bool { return typed() == "echo 'é $HOME'\t" })
	contains(t, j.do(event.Denied, "--yes", "hotkey", params("keys", "F4 + ALT")), "never pressed")
}

func TestChromiumFeelsTheMouseAndObeysTheMediaTool(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "")
	contains(t, j.do(event.Failed, "media", params("action", "pause")), "no music or video player")
	page := openPage(t, `<audio src="/song.wav" loop></audio><script>
		const song = document.querySelector("audio");
		for (const type of ["click", "dblclick", "contextmenu", "mousedown", "mouseup"])
			addEventListener(type, (e) => { e.preventDefault(); report(type + " " + e.screenX + "," + e.screenY) });
		addEventListener("wheel", (e) => report(e.deltaY < 0 ? "up" : "down"));
		addEventListener("dblclick", () => song.play());
		song.onplaying = () => report(song.dataset.paused ? "resumed" : "playing");
		song.onpause = () => report(song.dataset.paused = "paused");
		for (const action of ["nexttrack", "previoustrack"]) navigator.mediaSession.setActionHandler(action, () => report(action));
	</script>`)
	for _, c := range [][3]string{
		{"click", `{"x":300,"y":400}`, "click 300,400"}, {"right_click", `{"x":310,"y":420}`, "contextmenu 310,420"},
		{"drag", `{"x1":200,"y1":500,"x2":400,"y2":550}`, "mouseup 400,550"},
		{"scroll", `{"amount":2}`, "up"}, {"scroll", `{"amount":-2}`, "down"},
		{"double_click", `{"x":320,"y":440}`, "dblclick 320,440"},
	} {
		j.do(event.OK, c[0], c[1])
		page.await(c[2])
	}
	page.await("mousedown 200,500")
	j.do(event.OK, "move_mouse", `{"x":33,"y":44}`)
	contains(t, on(t, "xdotool", "getmouselocation")+j.do(event.OK, "get_mouse_position"), "x:33 y:44", "33, 44")
	contains(t, j.do(event.Failed, "click", `{"x":1280,"y":5}`)+j.do(event.OK, "get_screen_size"), "not on a screen", "1280x800")

	page.await("playing")
	eventually(t, "Chromium to offer its player", func() bool {
		return j.run("do", "media", params("action", "next")).code == 0 && page.reported("nexttrack")
	})
	for _, c := range [][2]string{{"previous", "previoustrack"}, {"pause", "paused"}, {"play", "resumed"}} {
		j.do(event.OK, "media", params("action", c[0]))
		page.await(c[1])
	}
}

func TestPasswordFieldsAreNeitherReadNorTypedInto(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "")
	page := openPage(t, `<input aria-label=Account oninput="report(value)">
		<input type=password aria-label=Secret value=hunter2 autofocus oninput="report('typed')">`)
	contains(t, j.do(event.Denied, "--yes", "type_text", params("text", "x")), "password field")
	j.do(event.Denied, "hotkey", params("keys", "ctrl+v"))
	text := j.do(event.OK, "read_screen")
	if strings.Contains(text, "Secret") || strings.Contains(text, "hunter2") {
		t.Errorf("read %s", text)
	}
	j.do(event.OK, "click_element", params("name", "account"))
	j.do(event.Denied, "type_text", params("text", "asha\tsecret"))
	j.do(event.OK, "type_text", params("text", "आशा é"))
	page.await("आशा é")
	if page.reported("typed") {
		t.Error("the password field was typed into")
	}
}
