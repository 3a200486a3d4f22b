package e2e

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/godbus/dbus/v5"

	"jarvis/installer/models"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
)

const talkKey = "ctrl+alt+space"

// on runs one of the desktop's own programs and returns what it printed.
func on(t testing.TB, name string, args ...string) string {
	t.Helper()
	o := capture(t, screen.Command(name, args...))
	if o.code != 0 {
		t.Fatalf("%s %q: %+v", name, args, o)
	}
	return o.out
}

func holdKey(t testing.TB, chord string) (release func()) {
	on(t, "xdotool", "keydown", chord)
	release = sync.OnceFunc(func() { screen.Command("xdotool", "keyup", chord).Run() })
	t.Cleanup(release)
	return release
}

// speakInto holds the key while a file plays into the microphone.
func (j *jarvis) speakInto(chord, file string) {
	j.t.Helper()
	release := holdKey(j.t, chord)
	next[event.Listening](j)
	on(j.t, "paplay", "--device=mic", "--latency-msec=30", file)
	release()
}

// utterance is synthesised speech, made with no randomness so that every run hears the same, and kept for the next run.
func utterance(t testing.TB, text string) string {
	kept, _ := filepath.Abs(fmt.Sprintf("../../.build/utterances/%08x.wav", crc32.ChecksumIEEE([]byte(text))))
	if _, err := os.Stat(kept); err != nil {
		data, _ := os.ReadFile(synthesise(t, text))
		os.MkdirAll(filepath.Dir(kept), 0o755)
		os.WriteFile(kept, data, 0o644)
	}
	return kept
}

func synthesise(t testing.TB, text string) string {
	j := newJarvis(t, "")
	cache, _ := models.Open()
	ljspeech, _ := cache.Find("piper-ljspeech")
	voice, file := filepath.Join(j.home, "steady.onnx"), filepath.Join(j.home, "speech.wav")
	description, _ := os.ReadFile(cache.Path(ljspeech) + ".json")
	os.WriteFile(voice+".json", regexp.MustCompile(`("noise_\w+": )[\d.]+`).ReplaceAll(description, []byte("${1}0")), 0o644)
	os.Symlink(cache.Path(ljspeech), voice)
	j.env = append(j.env, "JARVIS_MODELS="+filepath.Join(j.home, "models"))
	j.must("models", "use", voice)
	j.must("say", "--out", file, text)
	return file
}

// ear records the virtual speaker.
type ear struct {
	mu   sync.Mutex
	data []byte
}

func listenToSpeaker(t testing.TB) *ear {
	e := &ear{}
	cmd := screen.Command("parec", "--device=speaker.monitor", "--format=s16le", "--rate=16000", "--channels=1", "--latency-msec=20")
	cmd.Stdout = e
	background(t, cmd)
	eventually(t, "the speaker's sound", func() bool { return len(e.samples()) > 0 })
	return e
}

func (e *ear) Write(p []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.data = append(e.data, p...)
	return len(p), nil
}

func (e *ear) samples() []float32 {
	e.mu.Lock()
	defer e.mu.Unlock()
	samples := make([]float32, len(e.data)/2)
	for i := range samples {
		samples[i] = float32(int16(binary.LittleEndian.Uint16(e.data[2*i:]))) / 32768
	}
	return samples
}

// words has whisper write down what the speaker played from a sample on.
func (e *ear) words(t testing.TB, from int) string {
	j := newJarvis(t, "")
	file := filepath.Join(j.home, "heard.wav")
	os.WriteFile(file, audio.Clip{Rate: audio.SpeechRate, Samples: e.samples()[from:]}.WAV(), 0o644)
	return j.must("transcribe", "--full", file)
}

func sessionBus(t testing.TB) *dbus.Conn {
	i := slices.IndexFunc(screen.Env, func(entry string) bool { return strings.HasPrefix(entry, "DBUS_SESSION_BUS_ADDRESS=") })
	_, address, _ := strings.Cut(screen.Env[i], "=")
	conn, err := dbus.Connect(address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

// watchNotices returns a function that waits for a desktop notice with all of the parts.
func watchNotices(t testing.TB) func(parts ...string) {
	conn, calls := sessionBus(t), make(chan *dbus.Message, 1000)
	if err := conn.BusObject().Call("org.freedesktop.DBus.Monitoring.BecomeMonitor", 0, []string{"member='Notify'"}, uint32(0)).Err; err != nil {
		t.Fatal(err)
	}
	conn.Eavesdrop(calls)
	var notices []string
	return func(parts ...string) {
		t.Helper()
		eventually(t, fmt.Sprintf("a notice with %q", parts), func() bool {
			for len(calls) > 0 {
				notices = append(notices, fmt.Sprint((<-calls).Body))
			}
			return slices.ContainsFunc(notices, func(notice string) bool {
				return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(notice, part) })
			})
		})
	}
}

// trayIcon is Jarvis's item in the panel.
type trayIcon struct {
	t    testing.TB
	conn *dbus.Conn
	name string
}

func findIcon(t testing.TB) trayIcon {
	icon := trayIcon{t: t, conn: sessionBus(t)}
	eventually(t, "the panel to list the icon", func() bool {
		var items []string
		icon.conn.Object("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher").StoreProperty("org.kde.StatusNotifierWatcher.RegisteredStatusNotifierItems", &items)
		return slices.ContainsFunc(items, func(item string) bool {
			icon.name, _, _ = strings.Cut(item, "/")
			return icon.picture() != 0
		})
	})
	return icon
}

// picture is a checksum of the icon's pixels.
func (i trayIcon) picture() uint32 {
	var pixmaps []struct {
		W, H   int32
		Pixels []byte
	}
	if i.conn.Object(i.name, "/StatusNotifierItem").StoreProperty("org.kde.StatusNotifierItem.IconPixmap", &pixmaps); len(pixmaps) == 0 {
		return 0
	}
	return crc32.ChecksumIEEE(pixmaps[0].Pixels)
}

// click clicks the item of the menu with this label, as a panel does.
func (i trayIcon) click(label string) {
	i.t.Helper()
	menu := i.conn.Object(i.name, "/StatusNotifierItem/menu")
	eventually(i.t, "the menu item "+label, func() bool {
		var items []struct {
			ID         int32
			Properties map[string]dbus.Variant
		}
		var ids []int32
		for id := range int32(120) {
			ids = append(ids, id)
		}
		menu.Call("com.canonical.dbusmenu.GetGroupProperties", 0, ids, []string{}).Store(&items)
		for _, item := range items {
			if item.Properties["label"].Value() == label && item.Properties["visible"].Value() != false {
				return menu.Call("com.canonical.dbusmenu.Event", 0, item.ID, "clicked", dbus.MakeVariant(""), uint32(0)).Err == nil
			}
		}
		return false
	})
}
