// Package sandbox runs a program that sees only what it is given: in bubblewrap on Linux, and in an AppContainer with a
// job object on Windows.
package sandbox

import (
	"context"
	"time"
)

const (
	maxProcesses = 64
	checkEvery   = 20 * time.Millisecond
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
	tooSlow := replies.Say("ended.time").Text("limit", job.Timeout.String()).Err()
	timer := time.AfterFunc(job.Timeout, func() { end(tooSlow) })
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
		result.Failure = replies.Say("ended.status").Int("status", status).Err()
	}
	return result, err
}

// trial is a job that only shows whether the sandbox works.
func trial(command ...string) Job {
	return Job{Command: command, Timeout: 10 * time.Second, Memory: 256 << 20}
}
