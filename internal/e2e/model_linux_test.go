package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/shirou/gopsutil/v4/process"

	"jarvis/installer/models"
	"jarvis/internal/base/event"
)

// The language model keeps every core busy, so these tests run alone.

const capitalOfFrance = "What is the capital of France?"

// llamaServer finds the child of one process that is llama-server.
func llamaServer(parent int) *process.Process {
	p, _ := process.NewProcess(int32(parent))
	children, _ := p.Children()
	for _, c := range children {
		line, _ := c.Cmdline()
		if strings.Contains(line, "llama-server") {
			return c
		}
	}
	return nil
}

func gone(p *process.Process) bool {
	status, err := p.Status()
	return err != nil || status[0] == process.Zombie
}

func TestTheManagedModelReadsFewTokensAndComesBackFromDisk(t *testing.T) {
	j := newJarvis(t, muted+"model.unload_after_seconds = 2").withModel().start()
	loaded := func() bool { return llamaServer(j.pid) != nil }
	eventually(t, "the prefix to be saved unasked", func() bool {
		found, _ := filepath.Glob(j.home + "/prefix/*.prefix")
		return found != nil
	})
	eventually(t, "the model to unload", func() bool { return !loaded() })
	j.must("settings", "model.unload_after_seconds", "900")
	j.must("talk")
	eventually(t, "the key to bring it back", loaded)
	j.must("stop")

	for i, request := range []string{"Split a bill of 86 dollars between the 4 of us, with a tip", "What is the capital of Spain?"} {
		tokens := j.response(request).Tokens[0]
		t.Logf("%s: %+v", request, tokens)
		beyondTheRequest := tokens.Read - len(strings.Fields(request))
		if beyondTheRequest > 80+100*i || (i == 0 && (tokens.Prompt > 1200 || tokens.Prompt < 500)) {
			t.Errorf("%q: %+v", request, tokens)
		}
	}

	got := j.explain("What is the capital of Italy?\nwill this laptop last until dinner without the charger\nwhat time is it", "--model")
	// The clock is in the prompt, and in some minutes this small model rambles. Either way, chat must get no tool.
	chat, rest, _ := strings.Cut(got, "\n")
	want := `{"intent":"other","tool":"get_battery_status","params":{}}` + "\n" + `{"intent":"time"`
	if !strings.HasPrefix(chat, `{"intent":"other"`) || strings.Contains(chat, `"tool"`) || !strings.HasPrefix(rest, want) {
		t.Errorf("explain printed %s", got)
	}
}

func TestIdleEnginesAreFreedAndASpokenQuestionStillGetsASpokenAnswer(t *testing.T) {
	j := newJarvis(t, "model.unload_after_seconds = 2").withModel().start()
	j.speakInto(talkKey, utterance(t, "What time is it?"))
	j.expectTool("get_datetime")
	loaded := j.vitals().megabytes
	next[event.Idle](j)
	eventually(t, "all to be freed", func() bool { return llamaServer(j.pid) == nil && j.vitals().megabytes < loaded/2 })

	j.must("settings", "model.unload_after_seconds", "900")
	speaker := listenToSpeaker(t)
	j.speakInto(talkKey, utterance(t, capitalOfFrance))
	contains(t, next[event.Response](j).Speak, "Paris")
	next[event.Idle](j)
	contains(t, speaker.words(t, 0), "Paris")
}

func TestOneCopyRunsADeadModelIsRestartedAndNothingOutlivesAKill(t *testing.T) {
	j := newJarvis(t, muted).withModel().start()
	contains(t, j.run().err, "already running")
	for path, want := range map[string]os.FileMode{"run": 0o700, "run/control.sock": 0o600, "jarvis.db": 0o600} {
		info, err := os.Stat(filepath.Join(j.home, path))
		if err != nil || info.Mode().Perm() != want {
			t.Errorf("%s is open to others: %v, %v", path, info, err)
		}
	}

	j.must("ask", capitalOfFrance)
	server := llamaServer(j.pid)
	server.Kill()
	eventually(t, "llama-server to die", func() bool { return !exists(fmt.Sprint("/proc/", server.Pid)) })
	contains(t, j.must("ask", capitalOfFrance), "Paris")

	server = llamaServer(j.pid)
	syscall.Kill(j.pid, syscall.SIGKILL)
	<-j.process.Done()
	eventually(t, "llama-server to follow Jarvis", func() bool { return gone(server) })

	j.start().must("quit")
	if err := j.process.Err(); err != nil {
		t.Errorf("quit ended Jarvis with %v", err)
	}
}

// The turn needs every engine: Silero, Parakeet, MiniLM, llama-server and Piper.
func TestAWholeTurnRunsWithNoNetworkFromAHomeWithASpaceAndDevanagari(t *testing.T) {
	j := newJarvis(t, "").withModel()
	home := filepath.Join(t.TempDir(), "आशा कुमारी का लंबा नाम वाला घर")
	// Hard links give the files their new paths at no cost, but cannot cross file systems.
	const duplicate = `cp -rHl "$@" 2>/dev/null || cp -rH --remove-destination "$@"`
	copyInto := func(folder string, from string) {
		os.MkdirAll(folder, 0o755)
		on(t, "sh", "-c", duplicate, "sh", from, folder)
	}
	for _, model := range neededModels {
		copyInto(filepath.Join(home, ".cache/jarvis/models"), filepath.Join(allModels, model))
	}
	copyInto(filepath.Join(home, "bin"), program)
	copyInto(filepath.Join(home, "bin"), inCheckout("bin", "engines"))
	copyInto(filepath.Join(home, ".config/jarvis"), j.home+"/modes")
	j.env = append(j.env, "HOME="+home, "JARVIS_HOME=", "JARVIS_MODELS=")
	j.launcher = []string{filepath.Join(home, "bin/jarvis")}

	want := []string{"Paris", `"speaking"`, `"completed"`}
	isolated := []string{"unshare", "--user", "--map-root-user", "--net"}
	canIsolate := exec.Command(isolated[0], append(isolated[1:], "true")...).Run() == nil
	if canIsolate {
		// The kernel counts each packet that found no route, so an attempt shows even though it fails.
		const script = `ip link set lo up && "$@" && awk '/^Ip: [0-9]/ { print "unroutable=" $13 "." }' /proc/net/snmp`
		j.launcher = slices.Concat(isolated, []string{"sh", "-c", script, "sh"}, j.launcher)
		want = append(want, "unroutable=0.")
	}
	o := j.run("ask", "--json", "--audio", utterance(t, capitalOfFrance))
	contains(t, o.out+o.err, want...)
	if !exists(filepath.Join(home, ".config/jarvis/config.toml")) {
		t.Error("the settings are not in that home")
	}
	if !canIsolate {
		t.Skip("the turn had the network, since this machine allows no network namespace")
	}
}

func TestLongARealOllamaAnswersAndNamesAMissingModel(t *testing.T) {
	inSuite(t, "long")
	if _, err := exec.LookPath("ollama"); err != nil {
		t.Skip("this test needs ollama on PATH")
	}
	address := "127.0.0.1:" + freePort(t)
	dir := t.TempDir()
	ollama := func(args ...string) *exec.Cmd {
		cmd := exec.Command("ollama", args...)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "HOME="+dir, "OLLAMA_HOST="+address, "OLLAMA_NO_CLOUD=1")
		return cmd
	}
	background(t, ollama("serve"))
	cache, _ := models.Open()
	smol, _ := cache.Find(languageModel)
	os.WriteFile(dir+"/Modelfile", fmt.Appendf(nil, "FROM %q\n", cache.Path(smol)), 0o644)
	eventually(t, "Ollama to take the model", func() bool { return ollama("create", "smol").Run() == nil })

	settings := fmt.Sprintf("[model]\npreset = 'ollama'\nurl = 'http://%s'\nname = 'smol'\nmax_steps = 1", address)
	j := newJarvis(t, settings).headless().withModel()
	contains(t, j.response("What is the capital of France?").Speak, "Paris")
	j.configure(fmt.Sprintf("[model]\nurl = 'http://%s'\nname = 'absent'", address))
	contains(t, j.run("ask", "--quiet", "hello").err, "404", "not found")
}
