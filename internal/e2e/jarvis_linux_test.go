package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/installer/models"
	"jarvis/internal/base/child"
	"jarvis/internal/base/event"
	"jarvis/internal/testbed/desk"
)

// patience bounds each wait. It is generous, since it is there to end a hung test and not to measure one.
const patience = 90 * time.Second

var (
	program string
	screen  *desk.Desk
	// Two caches of links into the user's own, so that no other model of theirs is picked up.
	smallModels, allModels string
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, serveMCP) {
		mcpServer().Run(context.Background(), &mcp.StdioTransport{})
		return
	}
	program, _ = filepath.Abs("../../bin/jarvis")
	var err error
	if screen, err = desk.Start(); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	defer screen.Close()
	cache, _ := models.Open()
	smallModels, allModels = filepath.Join(screen.Home, ".small-models"), filepath.Join(screen.Home, ".all-models")
	os.Mkdir(smallModels, 0o755)
	os.Mkdir(allModels, 0o755)
	for _, model := range []string{"parakeet-v3", "whisper-base", "whisper-tiny", "piper-ljspeech", "minilm", "smollm2-135m"} {
		if os.Symlink(filepath.Join(cache.Dir, model), filepath.Join(allModels, model)); model != "smollm2-135m" {
			os.Symlink(filepath.Join(cache.Dir, model), filepath.Join(smallModels, model))
		}
		// The hub that CI reaches has no ready-made files.
		if out, err := screen.Command(program, "models", "get", "--convert", model).CombinedOutput(); err != nil {
			screen.Close()
			fmt.Printf("getting %s: %v\n%s", model, err, out)
			os.Exit(1)
		}
	}
	m.Run()
}

// jarvis is one home, and the copy that runs in it, if any.
type jarvis struct {
	t        testing.TB
	home     string
	env      []string
	launcher []string // the words that start the program

	process *child.Process
	pid     int
	stderr  child.Tail
	mu      sync.Mutex
	events  []event.Event
	read    int // how many of the events have been awaited

	reported bool // a failure has shown the last events
}

// newJarvis makes a home on the desktop, with the given text after the version line of its settings.
func newJarvis(t testing.TB, settings string) *jarvis {
	j := &jarvis{t: t, home: t.TempDir(), launcher: []string{program}}
	j.env = append(slices.Clone(screen.Env), "JARVIS_HOME="+j.home, "JARVIS_MODELS="+smallModels)
	j.configure(settings)
	os.Mkdir(filepath.Join(j.home, "run"), 0o700)
	for _, milestone := range []string{"welcomed", "set-up"} {
		os.WriteFile(filepath.Join(j.home, "run", milestone), nil, 0o600)
	}
	return j
}

func (j *jarvis) configure(settings string) {
	os.WriteFile(filepath.Join(j.home, "config.toml"), []byte("version = 1\n"+settings), 0o600)
}

// withModel gives it SmolLM2-135M, with no randomness.
func (j *jarvis) withModel() *jarvis {
	j.env = append(j.env, "JARVIS_MODELS="+allModels)
	os.Mkdir(j.home+"/modes", 0o700)
	os.WriteFile(j.home+"/modes/casual.txt", []byte("temperature: 0\nbe direct and practical"), 0o600)
	return j
}

// headless takes the display, the bus and the sound away.
func (j *jarvis) headless() *jarvis {
	j.env = append(j.env, noDesktop...)
	return j
}

var noDesktop = []string{"DISPLAY=", "DBUS_SESSION_BUS_ADDRESS=unix:path=/nonexistent", "PULSE_SERVER=unix:/nonexistent"}

// onDesktop gives them back.
func (j *jarvis) onDesktop() *jarvis {
	j.env = slices.DeleteFunc(j.env, func(entry string) bool { return slices.Contains(noDesktop, entry) })
	return j
}

func (j *jarvis) command(args ...string) *exec.Cmd {
	cmd := exec.Command(j.launcher[0], slices.Concat(j.launcher[1:], args)...)
	cmd.Env = j.env
	return cmd
}

type output struct {
	out, err string
	code     int
}

func capture(t testing.TB, cmd *exec.Cmd) output {
	var out, complaint bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &complaint
	if err := child.Run(t.Context(), cmd); cmd.ProcessState == nil {
		t.Error(err)
	}
	return output{strings.TrimSpace(out.String()), complaint.String(), cmd.ProcessState.ExitCode()}
}

func (j *jarvis) run(args ...string) output { return capture(j.t, j.command(args...)) }

// must runs a command that has to succeed, and returns what it printed.
func (j *jarvis) must(args ...string) string {
	j.t.Helper()
	o := j.run(args...)
	if o.code != 0 {
		j.t.Fatalf("jarvis %q: %+v", args, o)
	}
	return o.out
}

// do runs `jarvis do`, checks its status and exit code, and returns its result.
func (j *jarvis) do(want event.Status, args ...string) string {
	j.t.Helper()
	o := j.run(append([]string{"do"}, args...)...)
	var got struct {
		Status event.Status
		Result string
	}
	if err := json.Unmarshal([]byte(o.out), &got); err != nil || got.Status != want || (o.code == 0) != (want == event.OK) {
		j.t.Fatalf("jarvis do %.300q: %+v, want %s", args, o, want)
	}
	return got.Result
}

// start starts the tray program and follows its events over the page's WebSocket.
func (j *jarvis) start() *jarvis {
	j.t.Helper()
	cmd := j.command()
	cmd.Stderr = &j.stderr
	j.process = background(j.t, cmd)
	j.pid = cmd.Process.Pid
	return j.follow()
}

func (j *jarvis) follow() *jarvis {
	j.t.Helper()
	var address string
	eventually(j.t, "Jarvis to start", func() bool {
		address = j.run("open", "--print").out
		return address != ""
	})
	conn := openSocket(j.t, address)
	j.t.Cleanup(func() {
		if conn.Close(); j.t.Failed() && !j.reported {
			j.reported = true
			all := j.all()
			events, _ := json.Marshal(all[max(0, len(all)-15):])
			j.t.Logf("stderr: %s\nevents: %s", j.stderr.LastLines(30), events)
		}
	})
	go func() {
		for e := (event.Event{}); conn.ReadJSON(&e) == nil; {
			j.mu.Lock()
			j.events = append(j.events, e)
			j.mu.Unlock()
		}
	}()
	next[event.Startup](j)
	return j
}

// openSocket connects as the page at an address would.
func openSocket(t testing.TB, page string) *websocket.Conn {
	conn, resp, err := websocket.DefaultDialer.Dial(strings.NewReplacer("http:", "ws:", "/?", "/ws?").Replace(page), nil)
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()
	return conn
}

func (j *jarvis) all() []event.Event {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.events)
}

// next waits for the next event with a body of type T, passing over others.
func next[T event.Body](j *jarvis) (body T) {
	j.t.Helper()
	eventually(j.t, fmt.Sprintf("a %T", body), func() (found bool) {
		for events := j.all(); !found && j.read < len(events); j.read++ {
			body, found = events[j.read].Body.(T)
		}
		return found
	})
	return body
}

// count is the number of events so far with a body of type T.
func count[T event.Body](j *jarvis) (n int) {
	for _, e := range j.all() {
		if _, ok := e.Body.(T); ok {
			n++
		}
	}
	return n
}

func background(t testing.TB, cmd *exec.Cmd) *child.Process {
	p, err := child.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Kill)
	return p
}

func eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for", what)
		}
	}
}

// contains checks that text has each of the parts, whatever their case.
func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.ToLower(text), strings.ToLower(part)) {
			t.Errorf("%q is not in %.2000q", part, text)
		}
	}
}

// params writes names and values as a JSON object.
func params(pairs ...string) string {
	object := map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		object[pair[0]] = pair[1]
	}
	data, _ := json.Marshal(object)
	return string(data)
}

func inSuite(t *testing.T, name string) {
	if os.Getenv("JARVIS_SUITE") != name {
		t.Skipf("./build.sh test %s runs this", name)
	}
}

func inCheckout(parts ...string) string {
	return filepath.Join(append([]string{filepath.Dir(filepath.Dir(program))}, parts...)...)
}

// shared returns the path of a human recording, which is not part of the repository.
func shared(t testing.TB, name string) string {
	path, _ := filepath.Abs(filepath.Join("../../../shared/data", name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("this test needs the recordings in ../shared/data (%s)", name)
	}
	return path
}
