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
	"testing"
	"time"

	"github.com/gorilla/websocket"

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
	s.passOverEvents()
	switch {
	case i%25 == 7:
		s.speakInto(talkKey, s.speech)
		s.expectTool("get_datetime")
		next[event.Done](s.jarvis)
	case i%40 == 11:
		s.must("ask", "--quiet", "new conversation")
		contains(s.t, s.must("ask", "--quiet", "What is the capital of France?"), "Paris")
	case i%20 == 1:
		s.answerTwice(i)
	case i%30 == 12:
		s.eraseUnderLoad()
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

// answerTwice answers two questions in a row, the first of them as a double click does, from two tabs at once.
func (s *soak) answerTwice(i int) {
	address, content := s.must("open", "--print"), fmt.Sprint(i)
	first, second := openSocket(s.t, address), openSocket(s.t, address)
	defer first.Close()
	defer second.Close()
	s.put("a.txt", "old")
	s.put("b.txt", "old")
	first.WriteJSON(map[string]string{"type": "message", "content": "overwrite with " + content})
	question := next[event.Approval](s.jarvis)
	time.Sleep(event.Moment)
	yes := pageAnswer{Type: "answer", ID: question.ID, Approved: true}
	first.WriteJSON(yes)
	second.WriteJSON(yes)
	for e := (event.Event{}); second.ReadJSON(&e) == nil; {
		if following, asked := e.Body.(event.Approval); asked && following.ID != question.ID {
			yes.ID = following.ID
			second.WriteJSON(yes)
			break
		}
	}
	next[event.TooSoon](s.jarvis)
	time.Sleep(event.Moment)
	first.WriteJSON(pageAnswer{Type: "answer", ID: yes.ID})
	next[event.Done](s.jarvis)
	s.holds("a.txt", content)
	s.holds("b.txt", "old")
}

// eraseUnderLoad erases while requests with the marker run and wait.
func (s *soak) eraseUnderLoad() {
	page := openSocket(s.t, s.must("open", "--print"))
	defer page.Close()
	for range 5 {
		page.WriteJSON(map[string]string{"type": "message", "content": "find the file " + marker})
	}
	page.WriteMessage(websocket.TextMessage, []byte("{}"))
	for e := (event.Event{}); page.ReadJSON(&e) == nil && (e.Type() != "error" || e.Turn != 0); { // so the others have been taken
	}
	time.Sleep(time.Duration(s.random.IntN(200)) * time.Millisecond)
	s.must("history", "--erase")
	s.must("ask", "--quiet", "say that again")
	if left := s.holders(); left != nil {
		s.t.Fatalf("the marker is in %q", left)
	}
	s.turns = 0
}

const overwriting = `[[command]]
say = "overwrite with {text}"
do = [{tool = "write_file", path = "a.txt", content = "{text}"}, {tool = "write_file", path = "b.txt", content = "{text}"}]`

func (s *soak) faults() []func() {
	return []func(){
		func() {
			if server := llamaServer(s.pid); server != nil {
				server.Kill()
			}
		},
		func() {
			screen(s.t).RestartSound()
			time.Sleep(3 * time.Second) // the time in which a dead device is noticed
		},
		func() { screen(s.t).StopPanel()() },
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
	s.kill()
	s.start()
}

var ownAccess = regexp.MustCompile(`(?m)^.* by (main )?goroutine.*:\n(  runtime\..*\n.*\n)*  jarvis/`)

// checkRaces passes over those that the tray library has within itself.
func (s *soak) checkRaces() {
	logs, _ := filepath.Glob(filepath.Join(screen(s.t).Home, "race.*"))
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
	volume := s.must("settings", "speak.volume")
	if len(turns) < s.turns || len(timers) != s.timers || volume != s.volume {
		s.t.Fatalf("%d of %d turns, %d of %d timers, and volume %s for %s", len(turns), s.turns, len(timers), s.timers, volume, s.volume)
	}
	s.turns = len(turns)
}

// Jarvis is killed now and then in its first half. The second half runs in one process, whose vitals must stay flat.
func TestSoakNothingIsLostOrLeakedThroughFaultsAndKills(t *testing.T) {
	inSuite(t, "soak")
	turns, every := 1000, 15
	s := &soak{jarvis: newJarvis(t, ""), random: rand.New(rand.NewPCG(11, 11)), speech: utterance(t, "What time is it?"), volume: "100"}
	if testing.Short() {
		turns, every = 60, 5
		s.launcher = []string{program + "-race"}
		s.env = append(s.env, "GORACE=atexit_sleep_ms=0 log_path="+filepath.Join(screen(t).Home, "race"))
	}
	if exec.Command("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", s.home).Run() != nil {
		t.Skip("this test mounts a tmpfs, which needs root")
	}
	t.Cleanup(func() { exec.Command("umount", "--lazy", s.home).Run() })
	s.withModel()
	os.WriteFile(filepath.Join(s.home, "commands.toml"), []byte(overwriting), 0o600)
	os.Remove(s.home + "/prefix") // its own, on the disk that fills
	s.start()
	var seen []vitals
	for i, faults := 0, s.faults(); i < turns; i++ {
		s.turn(i)
		if i%every != every-1 {
			continue
		}
		s.checkNothingIsLost()
		faults[i/every%len(faults)]()
		if i < turns/2 && s.random.IntN(2) == 0 {
			s.crash()
		} else if i > turns*6/10 {
			seen = append(seen, s.vitals())
		}
	}
	s.checkNothingIsLost()
	s.checkRaces()
	log, _ := os.ReadFile(filepath.Join(s.home, "jarvis.log"))
	if regexp.MustCompile(`(?i)what time|a timer for|France`).Match(log) {
		t.Errorf("the log holds a request: %.2000s", log)
	}
	t.Logf("%d turns and %d timers are stored; megabytes, goroutines and handles: %v", s.turns, s.timers, seen)
	early, late := least(seen[:len(seen)/2]), least(seen[len(seen)/2:])
	grown := late.megabytes > early.megabytes*6/5 || late.goroutines > early.goroutines+8 || late.handles > early.handles+8
	if grown && !testing.Short() {
		t.Errorf("from %+v to %+v", early, late)
	}
}

func least(all []vitals) vitals {
	v := all[0]
	for _, other := range all {
		v.megabytes = min(v.megabytes, other.megabytes)
		v.goroutines = min(v.goroutines, other.goroutines)
		v.handles = min(v.handles, other.handles)
	}
	return v
}
