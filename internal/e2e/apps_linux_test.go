package e2e

import (
	"fmt"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

func install(t *testing.T, id, lines string) {
	path := filepath.Join(screen(t).Home, ".local/share/applications", id+".desktop")
	os.MkdirAll(filepath.Dir(path), 0o755)
	os.WriteFile(path, []byte("[Desktop Entry]\nType=Application\n"+lines+"\n"), 0o644)
}

func TestAnEditorIsOpenedAndTypedIntoAndShowsInAScreenshot(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted).start()
	contains(t, j.must("ask", "Type hello in Notepad."), "Mousepad")
	eventually(t, "the text", func() bool { return strings.Contains(j.do(event.OK, "read_screen"), "[field] hello") })

	path := j.do(event.OK, "take_screenshot")
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil || picture.Bounds().Dx() != 1280 || picture.At(640, 400) == picture.At(5, 5) {
		t.Errorf("%s does not show the editor on the desktop (%v)", path, err)
	}
	contains(t, path, j.file("Pictures"))
}

func TestOnlyTheNamedWindowIsClosedOrMoved(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "")
	steam := window(t, "Library", "xterm", "-class", "Steam", "-T", "Library")
	window(t, "Steam tips", "xterm", "-class", "Reader", "-T", "Steam tips")
	window(t, "Recipes", "xterm", "-class", "Reader", "-T", "Recipes")
	contains(t, j.do(event.OK, "list_running_apps"), "Reader: Recipes\nReader: Steam tips\nSteam: Library")
	j.do(event.Failed, "close_window", params("name", "Spotify"))
	contains(t, j.do(event.Failed, "close_window", params("name", "reader")), "several windows", "Recipes")
	j.do(event.OK, "close_window", params("name", "steam"))
	<-steam.Done()
	contains(t, j.do(event.OK, "list_running_apps"), "Recipes", "Steam tips")

	for _, c := range [][2]string{{"maximise", "(1280x"}, {"right", " at 641, "}, {"left", " at 1, "}} {
		j.do(event.OK, "arrange_window", params("name", "tips", "how", c[0]))
		eventually(t, c[0], func() bool {
			active := j.do(event.OK, "get_active_window")
			return strings.Contains(active, c[1]) && strings.Contains(active, "tips")
		})
	}
	j.do(event.OK, "arrange_window", params("name", "this window", "how", "minimise"))
	awaitTitle(t, "Recipes")
	j.do(event.OK, "focus_window", params("name", "tips"))
	contains(t, activeTitle(t), "Steam tips")
}

func TestPagesSearchesAndTheWeatherAreReadAndALinkOpensInTheBrowser(t *testing.T) {
	t.Parallel()
	page := servePage(t, `<p>Tea is ready.</p><div class="web-result"><a class="result__a" href="http://tea.test">Tea</a></div>`)
	weather := scripted.New(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
		fmt.Fprint(w, `{"results":[{"name":"Pune","country":"India"}],"current":{"temperature_2m":28.4,"weather_code":0}}`)
	})
	const settings = "[web]\nsearch_url = '%s/html/'\nweather_url = %q\nallow_hosts = ['127.0.0.1']"
	j := newJarvis(t, fmt.Sprintf(settings, page.url, weather.URL))
	contains(t, j.do(event.OK, "fetch_page_text", params("url", page.url)), "Tea is ready.")
	contains(t, j.do(event.OK, "web_search", params("query", "tea")), "http://tea.test")
	contains(t, j.do(event.OK, "get_weather", params("place", "Pune")), "Pune, India it's 28°C, with clear skies")
	contains(t, newJarvis(t, "").do(event.Denied, "--yes", "fetch_page_text", params("url", page.url)), "allow_hosts")

	script := filepath.Join(j.t.TempDir(), "browser")
	os.WriteFile(script, []byte("#!/bin/sh\nexec '"+strings.Join(chromium(t), "' '")+`' "$@"`), 0o755)
	install(t, "test-browser", "Name=Browser\nExec="+script+" %u")
	on(t, "xdg-mime", "default", "test-browser.desktop", "x-scheme-handler/http")
	j.do(event.Denied, "--yes", "open_url", params("url", "file:///usr/bin/xterm"))
	j.do(event.OK, "open_url", params("url", page.url))
	page.await("loaded")
	awaitTitle(t, "Test page")
}

func TestOpenFileOpensDocumentsAndNoPrograms(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "")
	install(t, "test-viewer", "Name=Viewer\nExec=xterm -T %f")
	on(t, "xdg-mime", "default", "test-viewer.desktop", "text/plain")
	for name, content := range map[string]string{"run.SH": "", "readme.txt": "#!/bin/sh", "photo.png": "[Desktop Entry]\nExec=xterm"} {
		j.put(name, content)
		j.do(event.Denied, "--yes", "open_file", params("path", name))
	}
	j.put("poem.txt", "words")
	j.do(event.OK, "open_file", params("path", "~/poem.txt"))
	awaitTitle(t, "poem.txt")
}

type locker chan struct{}

func (l locker) Lock() *dbus.Error {
	close(l)
	return nil
}

func TestTheVolumeIsChangedAndUndoneAndTheScreenIsLocked(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "")
	volume := func() string { return on(t, "pactl", "get-sink-volume", "speaker") }
	j.do(event.OK, "volume", `{"action":"set","level":40}`)
	contains(t, volume(), " 40%")
	j.must("undo")
	contains(t, volume(), "100%")

	contains(t, j.do(event.Failed, "lock_screen"), "no screen locker")
	conn, locked := sessionBus(t), make(locker) // stands in for the desktop's locker
	conn.Export(locked, "/org/freedesktop/ScreenSaver", "org.freedesktop.ScreenSaver")
	conn.RequestName("org.freedesktop.ScreenSaver", 0)
	j.do(event.OK, "lock_screen")
	<-locked
}
