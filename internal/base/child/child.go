// Package child starts processes that cannot outlive Jarvis, however it ends.
package child

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// Process is a running child, together with the processes that it starts.
type Process struct {
	done chan struct{}
	err  error
	kill func()
}

// Start starts cmd with no console window.
func Start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{done: make(chan struct{})}
	cmd.WaitDelay = time.Second // a grandchild may keep the output pipes open
	started := make(chan error)
	go func() {
		// Linux ties a child to the thread that started it, so this thread stays until the child has gone.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		kill, err := startTied(cmd)
		if err != nil {
			started <- err
			return
		}
		p.kill = sync.OnceFunc(kill)
		started <- nil
		p.err = cmd.Wait()
		p.kill()
		close(p.done)
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// Done is closed once the child has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Err waits for the child and returns how it ended.
func (p *Process) Err() error {
	<-p.done
	return p.err
}

// Kill ends the child and its descendants, and waits for it.
func (p *Process) Kill() {
	p.kill()
	<-p.done
}

// Run runs cmd to its end, or until ctx is done.
func Run(ctx context.Context, cmd *exec.Cmd) error {
	p, err := Start(cmd)
	if err != nil {
		return err
	}
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
		p.Kill()
		return ctx.Err()
	}
}

// Output runs cmd and returns its standard output. A failure quotes the end of its standard error.
func Output(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
	var out bytes.Buffer
	var complaint Tail
	cmd.Stdout, cmd.Stderr = &out, &complaint
	err := Run(ctx, cmd)
	if last := complaint.LastLines(3); err != nil && last != "" {
		err = fmt.Errorf("%w: %s", err, last)
	}
	return out.Bytes(), err
}
