package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"jarvis/installer/models"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// llamaServer finds the child of one process that is llama-server.
func llamaServer(parent int) *process.Process {
	p, _ := process.NewProcess(int32(parent))
	children, _ := p.Children()
	for _, c := range children {
		if line, _ := c.Cmdline(); strings.Contains(line, "llama-server") {
			return c
		}
	}
	return nil
}

func gone(p *process.Process) bool {
	status, err := p.Status()
	return err != nil || status[0] == process.Zombie
}

func TestY2OneCopyRunsAndNothingOutlivesIt(t *testing.T) {
	j := newJarvis(t, "").withModel()
	first := j.command()
	running := background(t, first)
	eventually(t, "Jarvis to start", func() bool { return j.run("open", "--print").code == 0 })
	contains(t, j.run().err, "already running")
	for path, want := range map[string]os.FileMode{"run": 0o700, "run/control.sock": 0o600, "jarvis.db": 0o600} {
		if info, err := os.Stat(filepath.Join(j.home, path)); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s is open to others: %v, %v", path, info, err)
		}
	}

	j.must("ask", "--quiet", "What is the capital of France?")
	server := llamaServer(first.Process.Pid)
	server.Kill()
	eventually(t, "llama-server to die", func() bool { _, err := server.Status(); return err != nil })
	contains(t, j.must("ask", "--quiet", "What is the capital of France?"), "Paris")

	server = llamaServer(first.Process.Pid)
	first.Process.Signal(syscall.SIGKILL)
	<-running.Done()
	eventually(t, "llama-server to follow Jarvis", func() bool { return gone(server) })

	j.start()
	j.must("quit")
	if err := j.process.Err(); err != nil {
		t.Errorf("quit ended Jarvis with %v", err)
	}
}

func TestTheMenu(t *testing.T) {
	notice := watchNotices(t)
	j := newJarvis(t, "# my comment\n").start()
	icon := findIcon(t)
	icon.click("Talk")
	next[event.Listening](j)
	icon.click("Stop")
	if done := next[event.Done](j); done.Outcome != event.Stopped {
		t.Errorf("the turn ended as %s", done.Outcome)
	}
	icon.click("Creative")
	if mode := next[event.Settings](j).Mode; mode != "creative" {
		t.Errorf("the mode is %s", mode)
	}
	icon.click("Mute")
	next[event.Settings](j)
	j.must("ask", "what's my battery at")
	notice("battery")
	settings, _ := os.ReadFile(filepath.Join(j.home, "config.toml"))
	if contains(t, string(settings), "# my comment", "muted = true"); count[event.Speaking](j) > 0 {
		t.Error("it spoke while muted")
	}
	local := icon.picture()
	j.configure("speak.muted = true\nmodel.preset = 'gemini'") // nothing is asked of it
	eventually(t, "the icon to show that the model is elsewhere", func() bool { return icon.picture() != local })
	icon.click("Questions go to generativelanguage.googleapis.com")
	j.configure("[listen]\npause_ms = 1")
	notice("line 3", "pause_ms")
	icon.click("Quit")
	if err := j.process.Err(); err != nil {
		t.Errorf("Quit ended Jarvis with %v", err)
	}
}

func TestWithNoDisplaySoundOrBus(t *testing.T) {
	j := newJarvis(t, "").headless()
	if o := j.run("ask", "what time is it"); o.code != 0 || !strings.HasPrefix(o.out, "It's ") || !strings.Contains(o.err, "not said aloud") {
		t.Errorf("got %+v", o)
	}
	contains(t, j.run().err, "no display", "jarvis ask")
	contains(t, j.do(event.Failed, "screenshot"), "needs a desktop")
	contains(t, j.do(event.Failed, "set_timer", "{seconds: 5}"), "not valid JSON")
	if stamp, _, _ := strings.Cut(j.do(event.OK, "get_current_time"), ","); !validTime(stamp) {
		t.Errorf("%q is not ISO 8601", stamp)
	}
	contains(t, j.must("tools", "--json"), `"name":"type_text","risk":"medium"`)
	contains(t, j.must("doctor"), "ok    recognition", "warn  microphone")
	contains(t, j.run("ask", "--audio", program).err, "not a WAV file")
	contains(t, j.run("ask", strings.Repeat("a", 8001)).err, "the limit is 8000")

	explain := j.command("explain")
	explain.Stdin = strings.NewReader("\ufeffOpen, Notepad.\r\n\r\nsing to me")
	want := `{"intent":"app.open","tool":"open_app","params":{"app_name":"notepad"}}` + "\n" + `{"intent":"other"}` + "\n" + `{"intent":"other"}`
	if got := capture(t, explain).out; got != want {
		t.Errorf("explain printed\n%s", got)
	}

	contains(t, j.run("ask", "--quiet", "sing to me").err, "jarvis models use smollm2-1.7b")
	j.configure("[speak]\nvoise = 'x'")
	contains(t, j.run("ask", "what time is it").err, "line 3", `did you mean "speak.voice"`)
}

func validTime(text string) bool {
	_, err := time.Parse(time.RFC3339, text)
	return err == nil
}

func TestCommandsAtOnceAllGetTheirTurnAndAreRecorded(t *testing.T) {
	j := newJarvis(t, "").headless()
	var all sync.WaitGroup
	for n := range 8 {
		all.Go(func() {
			if o := j.run("ask", "--quiet", fmt.Sprintf("set a timer for %d hours", n+2)); !strings.Contains(o.out, fmt.Sprint(n+2, " hours")) {
				t.Errorf("got %+v", o)
			}
		})
	}
	all.Wait()
	data, err := store.Open(t.Context(), filepath.Join(j.home, "jarvis.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	if turns, _ := data.SearchTurns(t.Context(), ""); len(turns) != 8 || turns[0].Actions[0].Tool != "set_timer" {
		t.Errorf("the history holds %+v", turns)
	}
}

// wholeTurn checks a turn that needs every engine: Silero, Parakeet, llama-server and Piper.
func wholeTurn(j *jarvis, wrap func(*exec.Cmd) *exec.Cmd) string {
	o := capture(j.t, wrap(j.command("ask", "--json", "--audio", utterance(j.t, "What is the capital of France?"))))
	contains(j.t, o.out+o.err, "Paris", `"speaking"`, `"completed"`)
	return o.out
}

func TestD2EveryEngineLoadsFromAHomeWithASpaceAndDevanagari(t *testing.T) {
	j := newJarvis(t, "")
	home := filepath.Join(t.TempDir(), "आशा कुमारी का लंबा नाम वाला घर")
	cache, _ := models.Open()
	for _, name := range []string{"parakeet-v3", "whisper-base", "piper-ljspeech", "minilm", "smollm2-135m"} {
		if err := os.CopyFS(filepath.Join(home, ".cache/jarvis/models", name), os.DirFS(filepath.Join(cache.Dir, name))); err != nil {
			t.Fatal(err)
		}
	}
	on(t, "cp", "-a", filepath.Dir(program), filepath.Join(home, "bin"))
	os.CopyFS(filepath.Join(home, ".config/jarvis/modes"), os.DirFS(j.withModel().home+"/modes"))
	j.env = append(j.env, "HOME="+home, "JARVIS_HOME=", "JARVIS_MODELS=")
	wholeTurn(j, func(cmd *exec.Cmd) *exec.Cmd {
		cmd.Path = filepath.Join(home, "bin/jarvis")
		return cmd
	})
	if _, err := os.Stat(filepath.Join(home, ".config/jarvis/config.toml")); err != nil {
		t.Error(err)
	}
}

func TestATurnNeedsNoNetworkButLoopback(t *testing.T) {
	isolated := []string{"--user", "--map-root-user", "--net"}
	if out, err := exec.Command("unshare", append(isolated, "true")...).CombinedOutput(); err != nil {
		t.Skipf("this machine allows no network namespace: %s", out)
	}
	// The kernel counts each packet that found no route, so an attempt shows even though it fails.
	const script = `ip link set lo up && "$@" && awk '/^Ip: [0-9]/ { print "unroutable=" $13 "." }' /proc/net/snmp`
	j := newJarvis(t, "").withModel()
	contains(t, wholeTurn(j, func(cmd *exec.Cmd) *exec.Cmd {
		wrapped := exec.Command("unshare", append(append(isolated, "sh", "-c", script, "sh"), cmd.Args...)...)
		wrapped.Env = cmd.Env
		return wrapped
	}), "unroutable=0.")
}
