// Package pane is a small window of Jarvis's own, with a line of text, a field and a button. It is shown by a child
// process, which keeps the toolkit out of Jarvis, and makes it as foreign to the tools as any other program's.
package pane

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"jarvis/internal/base/child"
)

// Verb is the hidden command of Jarvis that calls Serve with the JSON of a Spec.
const Verb = "pane"

// Spec is what it shows. Without a Button it has no field either.
type Spec struct{ Application, Title, Text, Button string }

// State is what has happened to it.
type State struct {
	Focused bool
	Field   string
	Presses int
}

// Serve shows the window until the user closes it or the standard input ends, and prints each new State.
func Serve(spec Spec) error {
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	var last State
	return show(spec, func(now State) {
		if now != last {
			last = now
			_ = json.NewEncoder(os.Stdout).Encode(now) // then the parent has gone, and the input ends too
		}
	})
}

// Pane is an open window.
type Pane struct {
	process   *child.Process
	pid       int
	input     io.Closer
	complaint child.Tail

	mu    sync.Mutex
	state State
}

// Open starts the program, which is Jarvis, and returns at once.
func Open(program string, spec Spec) (*Pane, error) {
	argument, _ := json.Marshal(spec) // it has only texts
	cmd := exec.Command(program, Verb, string(argument))
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	states, output := io.Pipe()
	p := &Pane{input: input}
	cmd.Stdout, cmd.Stderr = output, &p.complaint
	if p.process, err = child.Start(cmd); err != nil {
		return nil, err
	}
	p.pid = cmd.Process.Pid
	go func() {
		<-p.process.Done()
		output.Close()
	}()
	go p.follow(states)
	return p, nil
}

func (p *Pane) follow(states *io.PipeReader) {
	defer states.Close()
	var now State
	for lines := json.NewDecoder(states); lines.Decode(&now) == nil; {
		p.mu.Lock()
		p.state = now
		p.mu.Unlock()
	}
}

// State is the newest.
func (p *Pane) State() State {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

// PID is that of its process.
func (p *Pane) PID() int { return p.pid }

// Await reports whether a state comes about within a time. It fails if the window has gone.
func (p *Pane) Await(ctx context.Context, limit time.Duration, wanted func(State) bool) (bool, error) {
	for late := time.After(limit); !wanted(p.State()); {
		select {
		case <-p.process.Done():
			return false, fmt.Errorf("the window has gone: %s", p.complaint.LastLines(1))
		case <-ctx.Done():
			return false, ctx.Err()
		case <-late:
			return false, nil
		case <-time.After(10 * time.Millisecond):
		}
	}
	return true, nil
}

// Close returns once it has gone.
func (p *Pane) Close() {
	p.input.Close()
	p.process.Kill()
}
