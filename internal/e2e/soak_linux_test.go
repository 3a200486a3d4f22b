package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

type vitals struct{ megabytes, goroutines, handles int }

func (j *jarvis) vitals() (v vitals) {
	fmt.Sscanf(j.must("status"), "%d MB, %d goroutines, %d handles", &v.megabytes, &v.goroutines, &v.handles)
	return v
}

// soak is one copy under abuse, and what it has promised to keep.
type soak struct {
	*jarvis
	random *rand.Rand
	speech string
	turns  int // that have been seen in the history
	timers int
	volume string
}

func (s *soak) turn(i int) {
	switch s.read = len(s.all()); {
	case i%25 == 7:
		s.speakInto(talkKey, s.speech)
		s.expectTool("get_datetime")
		next[event.Done](s.jarvis)
	case i%40 == 11:
		s.must("ask", "--quiet", "new conversation")
		contains(s.t, s.must("ask", "--quiet", "What is the capital of France?"), "Paris")
	case i%10 == 3:
		s.must("ask", "--quiet", fmt.Sprintf("set a timer for %d hours", 20+i))
		s.timers++
	case i%10 == 5:
		s.volume = fmt.Sprint(50 + i%50)
		s.must("settings", "speak.volume", s.volume)
	case i%10 == 9:
		s.must("ask", "what is", fmt.Sprint(i), "plus 1") // spoken aloud
	default:
		s.must("ask", "--quiet", []string{"what time is it", "what apps are open", "timer status", "turn it up"}[s.random.IntN(4)])
	}
}

func (s *soak) faults() []func() {
	return []func(){
		func() {
			if server := llamaServer(s.pid); server != nil {
				server.Kill()
			}
		},
		func() {
			screen.RestartSound()
			time.Sleep(3 * time.Second) // the time in which a dead device is noticed
		},
		func() { screen.StopPanel()() },
		func() {
			tab := openSocket(s.t, s.must("open", "--print"))
			time.AfterFunc(30*time.Second, func() { tab.Close() }) // and never read
		},
		func() {
			filler := filepath.Join(s.home, "filler")
			os.WriteFile(filler, make([]byte, 65<<20), 0o600)
			defer os.Remove(filler)
			if s.run("do", "set_timer", `{"seconds":99999}`).code == 0 {
				s.timers++
			}
			if s.run("settings", "speak.volume", "42").code == 0 {
				s.volume = "42"
			}
			s.must("ask", "--quiet", "what time is it")
		},
	}
}

func (s *soak) crash() {
	background(s.t, s.command("ask", "what time is it"))
	time.Sleep(time.Duration(s.random.IntN(300)) * time.Millisecond)
	s.checkRaces()
	syscall.Kill(s.pid, syscall.SIGKILL)
	s.process.Err()
	s.read = len(s.all())
	s.start()
}

var ownAccess = regexp.MustCompile(`(?m)^.* by (main )?goroutine.*:\n(  runtime\..*\n.*\n)*  jarvis/`)

// checkRaces passes over those that the tray library has within itself.
func (s *soak) checkRaces() {
	logs, _ := filepath.Glob(filepath.Join(screen.Home, "race.*"))
	for _, file := range logs {
		log, _ := os.ReadFile(file)
		for _, report := range strings.Split(string(log), "WARNING: DATA RACE")[1:] {
			if strings.Contains(report, "==========") && (ownAccess.MatchString(report) || !strings.Contains(report, "fyne.io/systray")) {
				s.t.Fatalf("%.5000s", report)
			}
		}
	}
}

func (s *soak) checkNothingIsLost() {
	var turns []store.Turn
	json.Unmarshal([]byte(s.must("history", "--json")), &turns)
	data, _ := store.Open(s.t.Context(), filepath.Join(s.home, "jarvis.db"))
	defer data.Close()
	timers, _ := data.Timers(s.t.Context())
	if volume := s.must("settings", "speak.volume"); len(turns) < s.turns || len(timers) != s.timers || volume != s.volume {
		s.t.Fatalf("%d of %d turns, %d of %d timers, and volume %s for %s", len(turns), s.turns, len(timers), s.timers, volume, s.volume)
	}
	s.turns = len(turns)
}

// TestSoak is killed now and then in its first half. The second half runs in one process, whose vitals must stay flat.
func TestSoak(t *testing.T) {
	inSuite(t, "soak")
	turns, every := 1000, 15
	s := &soak{jarvis: newJarvis(t, ""), random: rand.New(rand.NewPCG(11, 11)), speech: utterance(t, "What time is it?"), volume: "100"}
	if testing.Short() {
		turns, every, s.launcher = 60, 5, []string{program + "-race"}
		s.env = append(s.env, "GORACE=atexit_sleep_ms=0 log_path="+filepath.Join(screen.Home, "race"))
	}
	if exec.Command("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", s.home).Run() != nil {
		t.Skip("this test mounts a tmpfs, which needs root")
	}
	t.Cleanup(func() { exec.Command("umount", "--lazy", s.home).Run() })
	s.withModel().start()
	var seen []vitals
	for i, faults := 0, s.faults(); i < turns; i++ {
		if s.turn(i); i%every != every-1 {
			continue
		}
		s.checkNothingIsLost()
		if faults[i/every%len(faults)](); i < turns/2 && s.random.IntN(2) == 0 {
			s.crash()
		} else if i > turns*6/10 {
			seen = append(seen, s.vitals())
		}
	}
	s.checkNothingIsLost()
	s.checkRaces()
	if log, _ := os.ReadFile(filepath.Join(s.home, "jarvis.log")); regexp.MustCompile(`(?i)what time|a timer for|France`).Match(log) {
		t.Errorf("the log holds a request: %.2000s", log)
	}
	t.Logf("%d turns and %d timers are stored; megabytes, goroutines and handles: %v", s.turns, s.timers, seen)
	least := func(part []vitals) (v vitals) {
		v = part[0]
		for _, other := range part {
			v = vitals{min(v.megabytes, other.megabytes), min(v.goroutines, other.goroutines), min(v.handles, other.handles)}
		}
		return v
	}
	if early, late := least(seen[:len(seen)/2]), least(seen[len(seen)/2:]); !testing.Short() && (late.megabytes > early.megabytes*6/5 || late.goroutines > early.goroutines+8 || late.handles > early.handles+8) {
		t.Errorf("from %+v to %+v", early, late)
	}
}

func TestARestartOfTheSoundServerLeavesNoHandlesBehind(t *testing.T) {
	command := utterance(t, "What time is it?")
	j := newJarvis(t, "").start()
	var seen []vitals
	for range 3 {
		screen.RestartSound()
		time.Sleep(3 * time.Second) // the time in which a dead device is noticed
		j.speakInto(talkKey, command)
		next[event.Done](j)
		seen = append(seen, j.vitals())
	}
	if t.Log(seen); seen[2].handles > seen[0].handles+6 { // a device has seven
		t.Errorf("megabytes, goroutines and handles: %v", seen)
	}
}

func TestY3IdleEnginesAreFreedAndComeBackUnasked(t *testing.T) {
	command := utterance(t, "What time is it?")
	j := newJarvis(t, "speak.muted = true\nmodel.unload_after_seconds = 2").withModel().start()
	j.speakInto(talkKey, command)
	j.expectTool("get_datetime")
	loaded := j.vitals().megabytes
	eventually(t, "the model to load", func() bool { return llamaServer(j.pid) != nil })
	eventually(t, "all to be freed", func() bool { return llamaServer(j.pid) == nil && j.vitals().megabytes < loaded/2 })
	j.speakInto(talkKey, command)
	j.expectTool("get_datetime")
	contains(t, j.must("ask", "What is the capital of France?"), "Paris")
}

func TestD3AGPUBuildThatCrashesFallsBackToTheCPU(t *testing.T) {
	j := newJarvis(t, "").headless().withModel()
	server := filepath.Join(j.home, "llama-server")
	os.WriteFile(server, []byte("#!/bin/sh\necho 'vk::DeviceLostError' >&2; kill -SEGV $$"), 0o755)
	j.must("settings", "model.gpu_server", server)
	o := j.run("ask", "--quiet", "What is the capital of France?")
	contains(t, o.out+o.err, "Paris", "runs on the CPU", "DeviceLostError")
}

func TestBenchTimesEachStage(t *testing.T) {
	report := newJarvis(t, "").headless().must("bench", "--rounds=1", "--json", utterance(t, "What time is it?"))
	contains(t, report, `"end of speech"`, `"recognition"`, `"decision"`, `"action"`, `"first sound"`, `"p95_ms"`)
}
