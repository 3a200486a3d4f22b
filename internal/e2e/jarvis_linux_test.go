package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"jarvis/internal/base/child"
	"jarvis/internal/base/event"
	"jarvis/internal/testbed/desk"
	"jarvis/internal/testbed/scripted"
)

// Settings for the tests that do not listen to the voice. The tray program loads Piper even when muted, which takes seconds.
const (
	plainVoice = "speak.voice = 'system'\n"
	muted      = plainVoice + "speak.muted = true\n"
)

// jarvis is one home, and the copy that runs in it, if any.
type jarvis struct {
	t        testing.TB
	home     string
	env      []string // on top of the desktop's
	launcher []string // the words that start the program
	lonely   string   // the user's home folder, if there is no desktop

	process *child.Process
	pid     int
	stderr  child.Tail
	mu      sync.Mutex
	events  []event.Event
	read    int // how many of the events have been awaited

	reported bool // a failure has shown the last events
}

// newJarvis makes a home on the test's desktop, with the given text after the version line of its settings.
func newJarvis(t testing.TB, settings string) *jarvis {
	j := &jarvis{t: t, home: t.TempDir(), launcher: []string{program}}
	j.env = []string{"JARVIS_HOME=" + j.home, "JARVIS_MODELS=" + smallModels}
	if _, measuring := t.(*testing.B); !measuring {
		// The engines' threads spin while they wait for each other, which is many times slower once tests share the cores.
		j.env = append(j.env, "OMP_WAIT_POLICY=passive")
	}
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

// withModel gives it SmolLM2-135M, with no randomness. The homes share the prefix that it has read, which takes it longest.
func (j *jarvis) withModel() *jarvis {
	j.env = append(j.env, "JARVIS_MODELS="+allModels)
	os.Mkdir(j.home+"/modes", 0o700)
	os.WriteFile(j.home+"/modes/casual.txt", []byte("temperature: 0\nbe direct and practical"), 0o600)
	os.Mkdir(scratch+"/prefix", 0o700)
	os.Symlink(scratch+"/prefix", j.home+"/prefix")
	return j
}

// usingModel is the settings for a model that says what it is told to.
func usingModel(s *scripted.Server) string {
	return fmt.Sprintf("[model]\nprotocol = 'json'\nurl = %q\n", s.URL)
}

// headless gives it no display, bus or sound, and a user whose home folder is empty.
func (j *jarvis) headless() *jarvis {
	j.lonely = j.t.TempDir()
	return j
}

func (j *jarvis) environment() []string {
	if j.lonely == "" {
		return slices.Concat(screen(j.t).Env, j.env)
	}
	noDesktop := []string{"HOME=" + j.lonely, "DBUS_SESSION_BUS_ADDRESS=unix:path=/nonexistent", "PULSE_SERVER=unix:/nonexistent"}
	return slices.Concat(desk.BareEnv(), noDesktop, j.env)
}

// file is a path in the user's home folder.
func (j *jarvis) file(name string) string {
	if j.lonely == "" {
		return filepath.Join(screen(j.t).Home, name)
	}
	return filepath.Join(j.lonely, name)
}

func (j *jarvis) put(name, content string) {
	os.MkdirAll(filepath.Dir(j.file(name)), 0o755)
	os.WriteFile(j.file(name), []byte(content), 0o640)
}

const absent = "(no file)"

func (j *jarvis) holds(name, want string) {
	j.t.Helper()
	data, err := os.ReadFile(j.file(name))
	if err != nil {
		data = []byte(absent)
	}
	if string(data) != want {
		j.t.Errorf("%s holds %q, want %q", name, data, want)
	}
}

func (j *jarvis) command(args ...string) *exec.Cmd {
	cmd := exec.Command(j.launcher[0], slices.Concat(j.launcher[1:], args)...)
	cmd.Env = j.environment()
	return cmd
}

type output struct {
	out, err string
	code     int
}

func capture(t testing.TB, cmd *exec.Cmd) output {
	var out, complaint bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &complaint
	err := child.Run(t.Context(), cmd)
	if cmd.ProcessState == nil {
		t.Error(err)
	}
	return output{out: strings.TrimSpace(out.String()), err: complaint.String(), code: cmd.ProcessState.ExitCode()}
}

func background(t testing.TB, cmd *exec.Cmd) *child.Process {
	p, err := child.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Kill)
	return p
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
	err := json.Unmarshal([]byte(o.out), &got)
	if err != nil || got.Status != want || (o.code == 0) != (want == event.OK) {
		j.t.Fatalf("jarvis do %.300q: %+v, want %s", args, o, want)
	}
	return got.Result
}

// explain returns what `jarvis explain` prints for some lines.
func (j *jarvis) explain(lines string, flags ...string) string {
	cmd := j.command(append([]string{"explain"}, flags...)...)
	cmd.Stdin = strings.NewReader(lines + "\n")
	return capture(j.t, cmd).out
}

// explained returns the line that it prints for each sentence.
func (j *jarvis) explained(sentences []string) []string {
	lines := strings.Split(j.explain(strings.Join(sentences, "\n")), "\n")
	if len(lines) != len(sentences) {
		j.t.Fatalf("%d lines for %d sentences", len(lines), len(sentences))
	}
	return lines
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
