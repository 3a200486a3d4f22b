// Package code has the tools that run Python in a sandbox, and install libraries for it.
package code

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/code/sandbox"
	"jarvis/act/paths"
	"jarvis/internal/base/config"
)

// Code is what these tools work with. The gate runs one tool at a time, so it needs no lock.
type Code struct {
	Dir      string // for Jarvis's own environments
	Settings func() config.Code
	Policy   func() paths.Policy

	found    python
	foundFor string
	confined bool // the sandbox has been seen to work
}

// Tools returns the family.
func (c *Code) Tools() []act.Tool { return []act.Tool{c.runCode(), c.runScript(), c.install()} }

// Python describes the Python that is used.
func (c *Code) Python(ctx context.Context) (string, error) {
	p, err := c.python(ctx)
	return p.Program, err
}

func (c *Code) python(ctx context.Context) (_ python, err error) {
	if setting := c.Settings().Python; c.found.Program == "" || setting != c.foundFor {
		c.found, err = findPython(ctx, setting)
		c.foundFor = setting
	}
	return c.found, err
}

// own returns the environment that holds the libraries that Jarvis has installed.
func (c *Code) own(ctx context.Context, p python) (environment, error) {
	return p.ensure(ctx, filepath.Join(c.Dir, "python"+p.Version), false)
}

// prepare tries the sandbox before anything relies on it. The warning, if there is none, goes into the question.
func (c *Code) prepare(ctx context.Context) (p python, job sandbox.Job, warning string, err error) {
	if p, err = c.python(ctx); err != nil {
		return p, job, "", err
	}
	settings := c.Settings()
	job = sandbox.Job{Timeout: time.Duration(settings.TimeoutSeconds) * time.Second, Memory: int64(settings.MemoryMB) << 20}
	if !c.confined {
		if problem := sandbox.Probe(ctx); problem != nil {
			job.Unconfined = true
			return p, job, " There is no sandbox on this machine, so it can do all that you can, with your files and the network. `jarvis doctor` has the remedy.", ctx.Err()
		}
		c.confined = true
	}
	return p, job, "", nil
}

// in makes a job run Python from an environment, with UTF-8 text and unbuffered output, so that a job that is ended has
// still said what it had to say.
func in(e environment, job sandbox.Job, args ...string) sandbox.Job {
	job.Command = append([]string{e.program(), "-B", "-s", "-u", "-X", "utf8"}, args...)
	job.Read = append(job.Read, e.base, e.dir)
	job.Env = append(job.Env, "OPENBLAS_NUM_THREADS=1", "MPLBACKEND=Agg") // its buffers for many threads would eat the memory limit
	return job
}

var missingModule = regexp.MustCompile(`ModuleNotFoundError: No module named '(\w+)`)

func report(ctx context.Context, job sandbox.Job) (act.Result, error) {
	result, err := sandbox.Run(ctx, job)
	if err != nil {
		return act.Result{}, err
	}
	output := strings.TrimSpace(result.Stdout)
	if complaint := strings.TrimSpace(result.Stderr); complaint != "" {
		output = strings.TrimSpace(output + "\n[stderr]\n" + complaint)
	}
	output = strings.ToValidUTF8(strings.ReplaceAll(output, "\r\n", "\n"), "\ufffd")
	if result.Failure == nil {
		return act.Result{Text: cmp.Or(output, "It ran, and printed nothing."), Say: act.Aloud(result.Stdout), Outside: output != ""}, nil
	}
	failed := act.Result{Outside: output != ""}
	if missing := missingModule.FindStringSubmatch(output); missing != nil {
		failed.Remedy = "install_python_library"
		output += fmt.Sprintf("\n[install_python_library can add %s to Jarvis's own environment]", missing[1])
	} else if strings.Contains(output, "EOFError") {
		output += "\n[a script gets no input]"
	}
	return failed, fmt.Errorf("the code failed: %w\n%s", result.Failure, output)
}

type codeParams struct {
	Code string `json:"code" max:"100000"`
}

// fromStdin runs the code that comes on standard input, so that tracebacks can quote its lines and input() finds nothing.
const fromStdin = `import sys, linecache, traceback
source = sys.stdin.read()
linecache.cache["<code>"] = (len(source), None, source.splitlines(True), "<code>")
sys.excepthook = lambda kind, error, trace: traceback.print_exception(kind, error, trace.tb_next)
exec(compile(source, "<code>", "exec"), {"__name__": "__main__"})`

func (c *Code) runCode() act.Tool {
	return act.New(act.Spec[codeParams]{
		Name: "run_python_code", Description: "run Python with no network or files; print the result", Risk: act.High,
		Traits: act.Traits{
			Reads: true, Explain: true, Does: act.Opens | act.Saves | act.Removes | act.Runs,
			Doing: replies.Say("doing.run_python_code"),
		},
		Plan: func(ctx context.Context, _ *act.Caller, params codeParams) (act.Plan, error) {
			p, job, warning, err := c.prepare(ctx)
			return act.Plan{Summary: "Run this Python code?" + warning, Detail: params.Code, Run: func(ctx context.Context) (act.Result, error) {
				e, err := c.own(ctx, p)
				if err != nil {
					return act.Result{}, err
				}
				job.Stdin = params.Code
				return report(ctx, in(e, job, "-c", fromStdin))
			}}, err
		},
	})
}
