package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/child"
	"jarvis/internal/base/event"
)

func activeTitle(t testing.TB) string {
	title, _ := screen(t).Command("xdotool", "getwindowfocus", "getwindowname").Output()
	return strings.TrimSpace(string(title))
}

func awaitTitle(t testing.TB, part string) {
	t.Helper()
	eventually(t, "a window with "+part+" in front", func() bool { return strings.Contains(activeTitle(t), part) })
}

// window starts a program, with any NAME=value before its name, and waits until it is in front.
func window(t testing.TB, title string, command ...string) *child.Process {
	t.Helper()
	p := background(t, screen(t).Command("env", command...))
	awaitTitle(t, title)
	time.Sleep(300 * time.Millisecond) // for its first paint
	return p
}

// editor is Mousepad on a file of its own.
type editor struct {
	*jarvis
	file string
	pid  int
}

func openEditor(j *jarvis) editor {
	e := editor{jarvis: j, file: filepath.Join(j.t.TempDir(), "letter.txt")}
	os.WriteFile(e.file, nil, 0o644)
	window(j.t, "letter.txt", "HOME="+j.t.TempDir(), "GSETTINGS_BACKEND=memory", "mousepad", "--disable-server", e.file)
	fmt.Sscan(on(j.t, "xdotool", "getwindowfocus", "getwindowpid"), &e.pid)
	return e
}

// saves checks what has arrived in the editor.
func (e editor) saves(want string) {
	e.t.Helper()
	e.do(event.OK, "hotkey", `{"keys":["Control","S"]}`)
	var got []byte
	defer func() {
		if string(got) != want {
			e.t.Logf("the editor holds %q", got)
		}
	}()
	eventually(e.t, fmt.Sprintf("the editor to save %q", want), func() bool {
		got, _ = os.ReadFile(e.file)
		return string(got) == want
	})
}

// browser is Chromium on a page of ours, whose script reports what happens to it.
type browser struct {
	t       testing.TB
	url     string
	mu      sync.Mutex
	reports []string
}

func needChromium(t testing.TB) {
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("this test needs Debian's chromium")
	}
}

func chromium(t testing.TB) []string {
	needChromium(t)
	profile, _ := os.MkdirTemp(screen(t).Home, "chromium")
	command := []string{
		"chromium", "--user-data-dir=" + profile, "--no-first-run", "--disable-gpu", "--test-type", "--password-store=basic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		command = append(command, "--no-sandbox")
	}
	return command
}

const pageHead = `<!doctype html><meta charset=utf-8><title>Test page</title><script>
	const report = (body) => fetch("/report", {method: "POST", body});
	onload = () => requestAnimationFrame(() => requestAnimationFrame(() => report("loaded")))
</script><body style="font:15px sans-serif">`

func servePage(t testing.TB, body string) *browser {
	b := &browser{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/report":
			report, _ := io.ReadAll(r.Body)
			b.mu.Lock()
			defer b.mu.Unlock()
			b.reports = append(b.reports, string(report))
		case "/song.wav":
			song := audio.Clip{Rate: 8000, Samples: slices.Repeat([]float32{0.1, -0.1, 0, 0}, 200_000)}
			w.Write(song.WAV())
		default:
			fmt.Fprint(w, pageHead+body)
		}
	}))
	t.Cleanup(server.Close)
	b.url = server.URL
	return b
}

func openPage(t testing.TB, body string, env ...string) *browser {
	b := servePage(t, body)
	window(t, "Test page", slices.Concat(env, chromium(t), []string{b.url})...)
	b.await("loaded")
	return b
}

func (b *browser) reported(report string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Contains(b.reports, report)
}

func (b *browser) await(report string) {
	b.t.Helper()
	defer func() {
		if !b.reported(report) {
			b.t.Logf("the page reported %q", b.reports)
		}
	}()
	eventually(b.t, "the page to report "+report, func() bool { return b.reported(report) })
}

func freePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func isServed(address string) bool {
	response, err := http.Get(address)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}
