// Package sandbox runs a program that sees only what it is given: in bubblewrap on Linux, and in an AppContainer with a
// job object on Windows.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	maxProcesses = 64
	// Of the output, this much is kept from its start and as much from its end. A program that prints far more is ended.
	keptOutput = 4 << 10
	maxOutput  = 16 << 20
)

// Job is one run.
type Job struct {
	Command []string
	Dir     string // the working folder; empty is a temporary one
	Env     []string
	Stdin   string

	Read    []string // files and folders that it may read
	Write   []string // folders that it may change
	Frozen  []string // places inside those that it may only read
	Hidden  []string // and places inside them that it may not see
	Network bool

	Timeout time.Duration
	Memory  int64 // in bytes

	// Unconfined runs it with the limits alone, on a machine that has no sandbox.
	Unconfined bool
}

// Result is what a program that ended by itself, or at a limit, left behind.
type Result struct {
	Stdout, Stderr string
	Failure        error // nil if it ended well
}

// Run runs a job. When it returns, every process of the job has ended. The error is for a job that could not run, or was stopped.
func Run(ctx context.Context, job Job) (Result, error) {
	limited, end := context.WithCancelCause(ctx)
	defer end(nil)
	timer := time.AfterFunc(job.Timeout, func() { end(fmt.Errorf("it was ended at the time limit of %v", job.Timeout)) })
	defer timer.Stop()
	stdout, stderr := &capped{overflow: end}, &capped{overflow: end}
	status, err := run(limited, end, job, stdout, stderr)
	result := Result{Stdout: stdout.String(), Stderr: stderr.String(), Failure: context.Cause(limited)}
	switch {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case result.Failure != nil:
		return result, nil
	case status != 0:
		result.Failure = fmt.Errorf("it ended with status %d", status)
	}
	return result, err
}

// capped keeps the start and the end of what is written.
type capped struct {
	overflow   func(error)
	mu         sync.Mutex
	head, tail []byte
	total      int
}

func (c *capped) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := min(len(p), keptOutput-len(c.head))
	c.head, c.tail = append(c.head, p[:n]...), append(c.tail, p[n:]...)
	c.tail = c.tail[max(0, len(c.tail)-keptOutput):]
	if c.total += len(p); c.total > maxOutput {
		c.overflow(errors.New("it was ended for printing without end"))
	}
	return len(p), nil
}

func (c *capped) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if left := c.total - len(c.head) - len(c.tail); left > 0 {
		return fmt.Sprintf("%s\n[%d bytes left out]\n%s", c.head, left, c.tail)
	}
	return string(c.head) + string(c.tail)
}
