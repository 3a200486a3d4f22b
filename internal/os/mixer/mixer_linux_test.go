package mixer

import (
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/child"
)

// socket points the package at a path of the test's own, and away from the desktop's bus and settings.
func socket(t *testing.T) string {
	dir, err := os.MkdirTemp("", "mixer") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	for _, name := range []string{"HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"} {
		t.Setenv(name, dir)
	}
	for _, name := range []string{"XDG_CURRENT_DESKTOP", "DISPLAY", "PULSE_COOKIE", "PULSE_RUNTIME_PATH"} {
		t.Setenv(name, "") // so that it is put back
		os.Unsetenv(name)
	}
	t.Setenv("LC_ALL", "C")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(dir, "no-bus"))
	path := filepath.Join(dir, "pulse.sock")
	t.Setenv("PULSE_SERVER", "unix:"+path)
	return path
}

// startServer starts a PulseAudio whose default devices are "speaker" and the monitor of "mic".
func startServer(t *testing.T) {
	for _, program := range []string{"pulseaudio", "pactl", "pacat"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("this needs a sound server to talk to: %v", err)
		}
	}
	start(t, "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", "module-null-sink sink_name=speaker norewinds=1",
		"-L", "module-null-sink sink_name=mic norewinds=1",
		"-L", "module-native-protocol-unix socket="+socket(t))
	eventually(t, "the server", func() bool { return exec.Command("pactl", "set-default-sink", "speaker").Run() == nil })
	pactl(t, "set-default-source", "mic.monitor")
}

func start(t *testing.T, program string, args ...string) *child.Process {
	p, err := child.Start(exec.Command(program, args...))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Kill)
	return p
}

func pactl(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("pactl", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("pactl %s: %v: %s", args, err, out)
	}
	return string(out)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	giveUp, again := time.After(30*time.Second), time.Tick(5*time.Millisecond)
	for !holds() {
		select {
		case <-again:
		case <-giveUp:
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// ownPID stands for Jarvis.
const ownPID = 1

// play starts a silent stream, and returns once the server has it.
func play(t *testing.T, program string, options ...string) *child.Process {
	p := start(t, "pacat", slices.Concat([]string{"--client-name=" + program}, options, []string{"/dev/zero"})...)
	eventually(t, program, func() bool { return streamOf(t, program).ID != "" })
	return p
}

func streamOf(t *testing.T, program string) stream {
	all, err := streams(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if i := slices.IndexFunc(all, func(s stream) bool { return s.Program == program }); i >= 0 {
		return all[i]
	}
	return stream{}
}

func percentOf(t *testing.T, program string) int {
	return int(streamOf(t, program).Levels[0]*100 + 0.5)
}

// lower returns what ends the lowering, and waits for that.
func lower(t *testing.T, journal string) (release func()) {
	hold, end := io.Pipe()
	done := make(chan error, 1)
	go func() { done <- Lower(t.Context(), journal, ownPID, hold) }()
	return func() {
		end.Close()
		if err := <-done; err != nil {
			t.Error(err)
		}
	}
}

func TestTheSpeakerIsReadAndSet(t *testing.T) {
	startServer(t)
	pactl(t, "set-sink-volume", "speaker", "20%", "37%")
	got, err := Speaker(t.Context())
	if err != nil || got != (Loudness{Percent: 37}) {
		t.Errorf("read %+v (%v)", got, err)
	}

	want := Loudness{Percent: 63, Muted: true}
	if err := SetSpeaker(t.Context(), want); err != nil {
		t.Fatal(err)
	}
	seen := pactl(t, "get-sink-volume", "speaker") + pactl(t, "get-sink-mute", "speaker")
	if strings.Count(seen, " 63%") != 2 || !strings.Contains(seen, "Mute: yes") {
		t.Errorf("the server has %s", seen)
	}
	if got, _ := Speaker(t.Context()); got != want {
		t.Errorf("read back %+v", got)
	}
}

func TestOnlyOtherProgramsOnTheDefaultSpeakerAreLoweredAndTheUsersOwnChangeStays(t *testing.T) {
	startServer(t)
	play(t, "Jarvis", "--property=application.process.id=1")
	play(t, "Elsewhere", "--device=mic")
	play(t, "Radio")
	play(t, "Film", "--stream-name=https://films.test/"+strings.Repeat("x", 3000))
	journal := filepath.Join(t.TempDir(), "lowered.json")

	release := lower(t, journal)
	eventually(t, "the lowering", func() bool { return percentOf(t, "Radio") == 55 && percentOf(t, "Film") == 55 })
	own, elsewhere := percentOf(t, "Jarvis"), percentOf(t, "Elsewhere")
	if own != 100 || elsewhere != 100 {
		t.Errorf("its own sound is at %d%%, and another speaker's at %d%%", own, elsewhere)
	}
	pactl(t, "set-sink-input-volume", streamOf(t, "Radio").ID, "30%")
	release()

	if got := []int{percentOf(t, "Film"), percentOf(t, "Radio")}; !slices.Equal(got, []int{100, 30}) {
		t.Errorf("afterwards the levels are %v", got)
	}
	if _, err := os.Stat(journal); err == nil {
		t.Error("the journal is left behind")
	}
}

func TestALevelIsOwedUntilItsProgramPlaysAgain(t *testing.T) {
	startServer(t)
	radio := play(t, "Radio")
	journal := filepath.Join(t.TempDir(), "lowered.json")
	release := lower(t, journal)
	eventually(t, "the lowering", func() bool { return percentOf(t, "Radio") == 55 })
	radio.Kill()
	eventually(t, "the radio to go", func() bool { return streamOf(t, "Radio").ID == "" })
	release()

	play(t, "Radio", "--volume=36045") // as the system remembers it
	if err := Restore(journal); err != nil {
		t.Fatal(err)
	}
	if got := percentOf(t, "Radio"); got != 100 {
		t.Errorf("the radio is at %d%%", got)
	}
}

func TestOnlyAnotherProgramAtTheMicrophoneIsACall(t *testing.T) {
	startServer(t)
	for i, c := range []struct {
		option string
		want   Occupation
	}{
		{option: "--device=speaker.monitor", want: Free},
		{option: "--property=application.process.id=1", want: Free},
		{option: "--client-name=Meeting", want: InACall},
	} {
		start(t, "pacat", "--record", c.option, os.DevNull)
		eventually(t, c.option, func() bool { return strings.Count(pactl(t, "list", "short", "source-outputs"), "\n") == i+1 })
		if got := Busy(t.Context(), ownPID); got != c.want {
			t.Errorf("%s: got %d, want %d", c.option, got, c.want)
		}
	}
}

func TestAServerThatIsAbsentOrHangsUpIsAnError(t *testing.T) {
	path := socket(t)
	if _, err := Speaker(t.Context()); err == nil {
		t.Error("an absent server has a volume")
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	const header = "\x00\x00\x00\x04\xff\xff\xff\xff" + "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	for _, lastWords := range []string{"", header + "L\x00", header + "????", "\xff" + header[1:]} {
		go func() {
			conn, _ := listener.Accept()
			readPacket(conn)
			io.WriteString(conn, lastWords)
			conn.Close()
		}()
		if _, err := Speaker(t.Context()); err == nil {
			t.Errorf("%q is taken for an answer", lastWords)
		}
	}
}

func TestTheUsersSettingsMayNameTheServer(t *testing.T) {
	socket(t)
	t.Setenv("PULSE_SERVER", "")
	os.MkdirAll(filepath.Dir(userFile("client.conf")), 0o700)
	os.WriteFile(userFile("client.conf"), []byte("; default-server = old\ndefault-server = /first /second\n"), 0o600)
	if got := servers(); !slices.Equal(got, []string{"/first", "/second"}) {
		t.Errorf("got %q", got)
	}
}

func TestEachFormOfServerStringIsRead(t *testing.T) {
	t.Parallel()
	for server, want := range map[string]string{
		"/run/sound":              "unix /run/sound",
		"{laptop}unix:/run/sound": "unix /run/sound",
		"studio.test":             "tcp studio.test:4713",
		"studio.test:99":          "tcp studio.test:99",
		"tcp6:[::1]":              "tcp6 [::1]:4713",
	} {
		network, address := endpoint(server)
		if got := network + " " + address; got != want {
			t.Errorf("%q is %q, want %q", server, got, want)
		}
	}
}
