package code

import (
	"context"

	"jarvis/act"
)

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
		Plan: c.planCode,
	})
}

func (c *Code) planCode(ctx context.Context, _ *act.Caller, params codeParams) (act.Plan, error) {
	p, job, err := c.prepare(ctx)
	if err != nil {
		return act.Plan{}, err
	}
	job.Stdin = params.Code
	return act.Plan{
		Ask:        warned(replies.Ask("run.ask"), job),
		Detail:     params.Code,
		Unconfined: job.Unconfined,
		Run: func(ctx context.Context) (act.Result, error) {
			e, err := c.own(ctx, p)
			if err != nil {
				return act.Result{}, err
			}
			return report(ctx, e.running(job, "-c", fromStdin))
		},
	}, nil
}
