package e2e

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gorilla/websocket"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

const marker = "zebrafish"

// holders lists the files of the home with the marker anywhere in their bytes.
func (j *jarvis) holders() (names []string) {
	filepath.WalkDir(j.home, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.Type().IsRegular() {
			if data, _ := os.ReadFile(path); bytes.Contains(bytes.ToLower(data), []byte(marker)) {
				names = append(names, entry.Name())
			}
		}
		return nil
	})
	return names
}

func (j *jarvis) kill() {
	syscall.Kill(j.pid, syscall.SIGKILL)
	j.process.Err()
	j.passOverEvents()
}

// parroting says the marker whenever it is sent it, and goes on without end after "ramble".
func parroting(w http.ResponseWriter, r *http.Request, body string) {
	var request struct{ Messages []struct{ Content string } }
	json.Unmarshal([]byte(body), &request)
	switch {
	case strings.Contains(request.Messages[len(request.Messages)-1].Content, "ramble"):
		scripted.Text(`{"actions":[],"speak":"The `+marker+` swims. And `)(w, r, body)
		<-r.Context().Done()
	case strings.Contains(strings.ToLower(body), marker):
		scripted.Says("Your pet is a "+marker+".")(w, r, body)
	default:
		scripted.Says("I have no idea.")(w, r, body)
	}
}

// ramble begins a turn that is still running when this returns.
func (j *jarvis) ramble() {
	j.passOverEvents()
	background(j.t, j.command("ask", "--quiet", "ramble on about my pet"))
	next[event.Partial](j)
}

func (j *jarvis) sql(statement string) {
	db, _ := sql.Open("sqlite", filepath.Join(j.home, "jarvis.db")+"?_pragma=busy_timeout(5000)")
	defer db.Close()
	if _, err := db.Exec(statement); err != nil {
		j.t.Fatal(err)
	}
}

func TestWhatIsErasedIsInNoFileAndNoLaterRequest(t *testing.T) {
	t.Parallel()
	for name, erase := range map[string]func(j *jarvis){
		"erase all": func(j *jarvis) {
			j.put("pet.txt", "a "+marker)
			j.do(event.OK, "write_file", params("path", "pet.txt", "content", "two"), "--yes")
			j.must("ask", "--quiet", "is a "+marker+" a good pet")
			j.sql("UPDATE turns SET at = at + 1e11; UPDATE context SET at = at + 1e11")
			j.ramble()
			j.must("history", "--erase")
		},
		"forget": func(j *jarvis) {
			j.do(event.OK, "remember", params("fact", "My pet is a "+marker))
			contains(j.t, j.must("ask", "--quiet", "which pet do I have"), marker)
			j.do(event.OK, "forget", params("query", "my pet"))
		},
		"keep_days": func(j *jarvis) {
			j.do(event.OK, "set_reminder", params("at", "tomorrow 9 am", "text", "feed the "+marker))
			j.do(event.OK, "cancel_timer")
			j.must("ask", "--quiet", "is a "+marker+" a good pet")
			j.must("ask", "--quiet", "what time is it")
			j.sql("UPDATE turns SET at = 0; UPDATE context SET at = 0; UPDATE journal SET at = 0")
			j.must("ask", "--quiet", "what time is it")
			within(patience/10, func() bool { return j.holders() == nil })
		},
		"a password": func(j *jarvis) {
			j.run("ask", "--quiet", "remember that my bank password is "+marker)
			j.run("do", "remember", params("fact", "my bank password is "+marker))
			if left := j.holders(); left != nil {
				j.t.Errorf("just after the refusal, it is in %q", left)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			model := scripted.New(t, parroting)
			j := newJarvis(t, muted+usingModel(model)).start()
			for _, end := range []func(){j.kill, func() { j.must("quit") }} {
				erase(j)
				before := len(model.Requests())
				said := j.must("ask", "--quiet", "say that again") + j.must("ask", "--quiet", "which pet do I have")
				end()
				left := j.holders()
				j.passOverEvents()
				said += j.start().must("ask", "--quiet", "which pet do I have")
				sent := strings.Join(model.Requests()[before:], "")
				if left != nil || j.holders() != nil || strings.Contains(strings.ToLower(said+sent), marker) {
					t.Fatalf("the marker is in %q; said %q; sent: %v", left, said, strings.Contains(sent, marker))
				}
			}
		})
	}
}

func TestATurnThatIsStoppedOrCutOffByACrashIsInTheHistory(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted+usingModel(scripted.New(t, parroting))).start()
	j.ramble()
	waiting := openSocket(t, j.must("open", "--print"))
	defer waiting.Close()
	for _, message := range []string{`{"type":"message","content":"what time is it"}`, `{"type":"message","content":"mute"}`, "{}"} {
		waiting.WriteMessage(websocket.TextMessage, []byte(message))
	}
	for e := (event.Event{}); e.Body == nil || e.Type() != "error"; { // the refusal of the last, so the others are waiting
		waiting.ReadJSON(&e)
	}
	contains(t, j.must("stop"), "dropped 2 waiting requests")
	j.ramble()
	within(patience/10, func() bool { return strings.Count(j.must("history"), "swims") == 2 })
	j.kill()
	contains(t, j.must("history"), "swims. [stopped]", "swims. [unfinished]")
}

func TestSettingsThatAreChangedAtOnceAreAllSaved(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	os.Remove(filepath.Join(j.home, "config.toml"))
	values := map[string]string{
		"speak.volume": "41", "speak.speed": "1.5", "listen.pause_ms": "900", "history.keep_days": "7",
		"model.max_steps": "9", "assistant.user_name": "Asha", "web.place": "Pune", "page.port": "8123",
	}
	var all sync.WaitGroup
	for key, value := range values {
		all.Go(func() { j.run("settings", key, value) })
	}
	all.Wait()
	listed := j.must("settings")
	for key, value := range values {
		contains(t, listed, fmt.Sprintf("%s = %s\n", key, value))
	}
}

func TestAFullDiskBlocksOnlyWhatNeedsTheStore(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	if exec.Command("mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", j.home).Run() != nil {
		t.Skip("this test mounts a tmpfs, which needs root")
	}
	t.Cleanup(func() { exec.Command("umount", "--lazy", j.home).Run() })
	j.do(event.OK, "set_timer", `{"seconds":600}`)
	filler := filepath.Join(j.home, "filler")
	os.WriteFile(filler, make([]byte, 2<<20), 0o600)
	asked := j.run("ask", "--quiet", "what time is it")
	contains(t, asked.out, "It's")
	contains(t, asked.err, "is full")
	contains(t, j.do(event.Failed, "set_timer", `{"seconds":60}`), "is full")
	os.Remove(filler)
	contains(t, j.do(event.OK, "list_timers"), "10 minutes")
}

func TestADamagedDataFileBlocksOnlyWhatNeedsItAndIsRepaired(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, usingModel(scripted.New(t, scripted.Says("Paris.")))).headless()
	os.WriteFile(filepath.Join(j.home, "jarvis.db"), bytes.Repeat([]byte("rubbish "), 1000), 0o600)
	asked := j.run("ask", "--quiet", "what time is it")
	contains(t, asked.out, "It's")
	contains(t, asked.err, "is damaged", "repair your data")
	contains(t, j.must("ask", "--quiet", "what is the capital of France"), "Paris")
	contains(t, j.do(event.Failed, "set_timer", `{"seconds":60}`), "is damaged")
	contains(t, j.must("repair"), "jarvis.db.damaged-")
	j.do(event.OK, "set_timer", `{"seconds":60}`)
	contains(t, j.must("repair"), "not damaged")
}
