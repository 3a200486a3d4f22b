package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
)

// TestMain lets the test's own program stand in for llama-server.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args, "--slot-save-path") {
		standIn()
	}
	m.Run()
}

// standIn answers with the name of its projector. It dies of a model that is called "huge".
func standIn() {
	flag := func(name string) string {
		if i := slices.Index(os.Args, name); i >= 0 {
			return os.Args[i+1]
		}
		return "none"
	}
	if flag("--model") == "huge" {
		fmt.Println("ggml: failed to allocate a buffer")
		os.Exit(1)
	}
	http.ListenAndServe(flag("--host")+":"+flag("--port"), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		stream(w, `{"content":`+strconv.Quote(flag("--mmproj"))+`}`)
	}))
	os.Exit(1)
}

// shelf has any model that is named.
type shelf struct {
	settings  config.Config
	projector string
	starts    int
	troubles  []error
}

var errNoModel = errors.New("no model")

func (s *shelf) Language(name string) (model, projector string, err error) {
	if name == "" {
		return "", "", errNoModel
	}
	return name, s.projector, nil
}

func (s *shelf) LlamaServer(args ...string) (*exec.Cmd, error) {
	s.starts++
	program, err := os.Executable()
	return exec.Command(program, args...), err
}

func providing(t *testing.T, model string) (*Provider, *shelf) {
	s := &shelf{settings: config.Default()}
	s.settings.Model.Local = model
	p := NewProvider(func() config.Config { return s.settings }, s, t.TempDir(), func(err error) { s.troubles = append(s.troubles, err) })
	t.Cleanup(p.Close)
	return p, s
}

func managed(t *testing.T, p *Provider) *instance {
	t.Helper()
	endpoint, err := p.Endpoint(t.Context())
	if err != nil || !endpoint.Managed() {
		t.Fatalf("got %+v, %v", endpoint, err)
	}
	return endpoint.managed
}

func TestTheManagedServerStartsOnceComesBackAndGivesWayToAnOutsideOne(t *testing.T) {
	t.Parallel()
	p, s := providing(t, "small")
	first := managed(t, p)
	if managed(t, p) != first {
		t.Error("it was started twice")
	}
	first.process.Kill()
	second := managed(t, p)
	if second == first {
		t.Error("it was not started again")
	}

	s.settings.Model.Preset = "ollama"
	endpoint, err := p.Endpoint(t.Context())
	if err != nil || endpoint.Managed() || !endpoint.Native || endpoint.Context != 4096 {
		t.Errorf("got %+v, %v", endpoint, err)
	}
	<-second.process.Done()
}

func TestADeathIsExplainedAndStartsAreGivenUp(t *testing.T) {
	t.Parallel()
	p, s := providing(t, "huge")
	for range maxFailures + 2 {
		_, err := p.Endpoint(t.Context())
		expectWorded(t, err, "ran out of memory")
		if !errors.Is(err, ErrDied) {
			t.Errorf("%v is no death", err)
		}
	}
	if s.starts != maxFailures {
		t.Errorf("it was started %d times", s.starts)
	}
}

func TestAGPUBuildThatFailsIsToldOfOnceAndTheCPUServes(t *testing.T) {
	t.Parallel()
	p, s := providing(t, "small")
	s.settings.Model.GPUServer = filepath.Join(t.TempDir(), "missing")
	managed(t, p)
	launch := managed(t, p).launch
	if launch.GPUServer != "" || len(s.troubles) != 1 {
		t.Errorf("it runs as %+v, after %v", launch, s.troubles)
	}
}

func TestTheProjectorIsLoadedOnlyToSee(t *testing.T) {
	t.Parallel()
	p, s := providing(t, "small")
	_, err := p.See(t.Context(), []byte("picture"), "What is it?")
	expectWorded(t, err, "cannot see")

	s.projector = "eyes"
	if text, err := p.See(t.Context(), []byte("picture"), "What is it?"); text != "eyes" {
		t.Errorf("got %q, %v", text, err)
	}
	if managed(t, p).launch.Projector != "" {
		t.Error("it keeps the projector for text")
	}

	s.settings.Model.Sight = false
	_, err = p.See(t.Context(), []byte("picture"), "What is it?")
	expectWorded(t, err, "cannot see")
}

type prompter struct{ warmed int }

func (*prompter) Prefix(context.Context, bool) ([]Message, error) { return nil, nil }

func (p *prompter) Warm(context.Context) error {
	p.warmed++
	return nil
}

func TestTheModelIsWarmedAtTheKeyAndAtTheStartOnlyForAnUnsavedPrefix(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		model string
		saved bool
		want  int
	}{{model: "small", want: 2}, {model: "small", saved: true, want: 1}, {want: 1}} {
		p, s := providing(t, c.model)
		if c.saved {
			launch, _, _ := p.launch(s.settings.Model)
			os.WriteFile(filepath.Join(launch.PrefixDir, launch.prefixFile(nil)), nil, 0o600)
		}
		events := make(chan event.Event, 2)
		events <- event.Event{Body: event.Listening{}}
		events <- event.Event{Body: event.Idle{}}
		close(events)
		var agent prompter
		p.KeepWarm(t.Context(), &agent, events)
		if agent.warmed != c.want {
			t.Errorf("%+v: warmed %d times", c, agent.warmed)
		}
	}
}
