// Package llm talks to a language model: a llama-server that it supervises, or any OpenAI-compatible server.
package llm

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"jarvis/internal/base/child"
)

const (
	loadTimeout = 5 * time.Minute
	// After this many failed starts within a minute, the next one waits for the minute to pass.
	maxFailures = 3
)

// Launch is how to start llama-server.
type Launch struct {
	Model                   string
	GPUServer               string // the user's own build of llama-server; usually empty
	Projector               string // lets the model see; usually empty
	Context, Threads, Batch int
	PrefixDir               string        // where the stable prefix is saved
	Idle                    time.Duration // the model is unloaded after this long without use; 0 is never
}

// workingDir is where the server must run, if that matters. On Windows it reads --slot-save-path in the ANSI code page,
// which may lack the letters of the user's name, so there it is given as ".".
func (l Launch) workingDir(system string) (dir, slotPath string) {
	if system == "windows" {
		return l.PrefixDir, "."
	}
	return "", l.PrefixDir
}

func (l Launch) arguments(port int, slotPath string) []string {
	args := []string{
		"--slot-save-path", slotPath, "--model", l.Model, "--host", "127.0.0.1", "--port", strconv.Itoa(port),
		"-c", strconv.Itoa(l.Context), "-t", strconv.Itoa(l.Threads), "-b", strconv.Itoa(l.Batch),
		"-np", "1", "--swa-full", "--reasoning", "off", "--cache-ram", "512", "--no-webui", "--offline",
	}
	if l.Projector != "" {
		args = append(args, "--mmproj", l.Projector)
	}
	if l.GPUServer == "" {
		args = append(args, "--flash-attn", "off") // on a CPU it halves the speed of writing, and of reading a short message
	}
	return args
}

// Server is a llama-server that starts when it is needed, again if it has died, and never outlives Jarvis.
type Server struct {
	command func(args ...string) (*exec.Cmd, error)

	mu       sync.Mutex
	running  *instance
	failures []time.Time
}

type instance struct {
	launch   Launch
	endpoint Endpoint
	process  *child.Process
	log      child.Tail
	loaded   chan struct{} // closed once it answers, or has died
	err      error         // why it never answered

	unloaded atomic.Bool

	use    sync.Mutex // guards the two below
	users  int
	unload *time.Timer

	priming sync.Mutex
	primed  string // the prefix that is in its cache
}

// hold keeps the model loaded until release, and for its idle time after that.
func (in *instance) hold() (release func()) {
	in.use.Lock()
	defer in.use.Unlock()
	in.users++
	if in.unload != nil {
		in.unload.Stop()
	}
	return func() {
		in.use.Lock()
		defer in.use.Unlock()
		in.users--
		if in.users == 0 && in.launch.Idle > 0 {
			in.unload = time.AfterFunc(in.launch.Idle, func() {
				in.unloaded.Store(true)
				in.process.Kill()
			})
		}
	}
}

// NewServer returns a server that is started by the given command.
func NewServer(command func(args ...string) (*exec.Cmd, error)) *Server {
	return &Server{command: command}
}

// Endpoint returns the server's address once the model has loaded. Loading goes on if ctx ends first.
func (s *Server) Endpoint(ctx context.Context, launch Launch) (Endpoint, error) {
	in, err := s.instance(launch)
	if err != nil {
		return Endpoint{}, err
	}
	select {
	case <-in.loaded:
		return in.endpoint, in.err
	case <-ctx.Done():
		return Endpoint{}, ctx.Err()
	}
}

func (s *Server) instance(launch Launch) (*instance, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.running; old != nil {
		select {
		case <-old.process.Done():
			<-old.loaded
			s.failures = slices.DeleteFunc(s.failures, func(at time.Time) bool { return time.Since(at) > time.Minute })
			if old.err != nil && old.launch == launch {
				if len(s.failures) >= maxFailures-1 {
					return old, nil
				}
				s.failures = append(s.failures, time.Now())
			}
		default:
			if old.launch == launch {
				return old, nil
			}
			old.process.Kill()
		}
	}
	in, err := s.start(launch)
	s.running = in
	return in, err
}

func (s *Server) start(launch Launch) (*instance, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, replies.Say("no_port").Because(err).Err()
	}
	address := probe.Addr().(*net.TCPAddr)
	probe.Close()

	dir, slotPath := launch.workingDir(runtime.GOOS)
	args := launch.arguments(address.Port, slotPath)
	cmd, err := s.command(args...)
	if err != nil {
		return nil, err
	}
	if launch.GPUServer != "" {
		cmd = exec.Command(launch.GPUServer, args...) // it puts as many layers on the GPU as fit
	}
	cmd.Dir = cmp.Or(dir, cmd.Dir)
	in := &instance{launch: launch, loaded: make(chan struct{})}
	in.endpoint = Endpoint{URL: fmt.Sprintf("http://%s/v1", address), Key: rand.Text(), Context: launch.Context, managed: in}
	// The key keeps other users and web pages out; the user's own LLAMA_ARG_ settings are for their own servers.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "LLAMA_") })
	cmd.Env = append(cmd.Env, "LLAMA_API_KEY="+in.endpoint.Key)
	cmd.Stdout, cmd.Stderr = &in.log, &in.log
	in.process, err = child.Start(cmd)
	if err != nil {
		return nil, replies.Say("not_started").Because(err).Err()
	}
	child.Yield(cmd) // listening and speaking come first
	go func() {
		defer close(in.loaded)
		defer in.hold()()
		in.err = in.awaitHealth(fmt.Sprintf("http://%s/health", address))
	}()
	return in, nil
}

func (in *instance) awaitHealth(url string) error {
	client := http.Client{Timeout: time.Second}
	for deadline := time.Now().Add(loadTimeout); time.Now().Before(deadline); {
		if resp, err := client.Get(url); err == nil {
			resp.Body.Close()
			if resp.StatusCode == http.StatusOK {
				return nil
			}
		}
		select {
		case <-in.process.Done():
			return in.died()
		case <-time.After(30 * time.Millisecond):
		}
	}
	in.process.Kill()
	return replies.Say("slow_load").Int("minutes", int(loadTimeout.Minutes())).Err()
}

// Close ends the process, which frees the model's memory. The next Endpoint starts it again.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running != nil {
		s.running.process.Kill()
		s.running = nil
	}
}

// Crash explains the end of this launch's process, if it has ended and was not unloaded.
func (s *Server) Crash(launch Launch) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	in := s.running
	if in == nil || in.launch != launch || in.unloaded.Load() {
		return nil
	}
	select {
	case <-in.process.Done():
		return in.died()
	default:
		return nil
	}
}
