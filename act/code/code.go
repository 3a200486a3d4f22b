// Package code has the tools that run Python in a sandbox, and install libraries for it.
package code

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"time"

	"jarvis/act"
	"jarvis/act/code/sandbox"
	"jarvis/act/paths"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
)

// Code is what these tools work with. The gate runs one tool at a time, so it needs no lock.
type Code struct {
	Dir      string // for Jarvis's own environments
	Settings func() config.Code
	Policy   func() paths.Policy

	found    python
	foundFor string // the setting by which it was found
	confined bool   // the sandbox has been seen to work
	shields  bool   // and to keep a script from the secrets in its folder
}

// Tools returns the family.
func (c *Code) Tools() []act.Tool { return []act.Tool{c.runCode(), c.runScript(), c.install()} }

// Python describes the Python that is used.
func (c *Code) Python(ctx context.Context) (string, error) {
	p, err := c.python(ctx)
	return p.Program, err
}

func (c *Code) python(ctx context.Context) (python, error) {
	setting := c.Settings().Python
	if c.found.Program != "" && setting == c.foundFor {
		return c.found, nil
	}
	found, err := findPython(ctx, setting)
	c.found, c.foundFor = found, setting
	return found, err
}

// own returns the environment that holds the libraries that Jarvis has installed.
func (c *Code) own(ctx context.Context, p python) (environment, error) {
	return p.ensure(ctx, filepath.Join(c.Dir, "python"+p.Version), "--without-pip")
}

// prepare finds Python and tries the sandbox, before anything relies on them. The job has its limits and no command yet.
func (c *Code) prepare(ctx context.Context) (python, sandbox.Job, error) {
	p, err := c.python(ctx)
	if err != nil {
		return python{}, sandbox.Job{}, err
	}
	if !c.confined {
		c.confined = sandbox.Probe(ctx) == nil
	}
	settings := c.Settings()
	job := sandbox.Job{
		Timeout:    time.Duration(settings.TimeoutSeconds) * time.Second,
		Memory:     int64(settings.MemoryMB) << 20,
		Unconfined: !c.confined,
	}
	if runtime.GOOS == "windows" && c.confined {
		job, err = withUsableTemporaryFolders(job, filepath.Join(c.Dir, "startup"))
	}
	return p, job, errors.Join(err, ctx.Err())
}

// inFolder says what a script may do in its folder. That its secrets are safe is taken for granted only once it has been seen.
func (c *Code) inFolder(ctx context.Context, dir string) lang.Phrase {
	if !c.shields {
		c.shields = sandbox.ProbeShield(ctx) == nil
	}
	granted := replies.Say("script.in_folder").Text("folder", dir)
	if c.shields {
		return granted
	}
	return lang.Join(" ", granted, replies.Say("script.unshielded"))
}

// warned adds a warning to the question about a job that has no sandbox.
func warned(question lang.Phrase, job sandbox.Job) lang.Phrase {
	if job.Unconfined {
		return lang.Join(" ", question, replies.Say("no_sandbox"))
	}
	return question
}
