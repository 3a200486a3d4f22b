package code

import (
	"context"
	"path/filepath"

	"jarvis/act"
	"jarvis/act/code/sandbox"
	"jarvis/act/files"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
)

type scriptParams struct {
	Path string `json:"script_path"`
}

func (c *Code) runScript() act.Tool {
	return act.New(act.Spec[scriptParams]{
		Name: "run_python_script", Description: "run a Python file in its folder", Risk: act.High,
		Traits: act.Traits{
			Reads: true, Answers: true, Does: act.Opens | act.Saves | act.Removes | act.Runs, Doing: replies.Say("doing.run_python_script"),
			Then: []string{"read_file", "edit_file", "write_file"},
		},
		Plan: c.planScript,
	})
}

// script is a Python file, as it was shown to the user.
type script struct {
	path    paths.Path
	source  string
	project *environment // nil if it is to run in Jarvis's own
}

func (c *Code) planScript(ctx context.Context, _ *act.Caller, params scriptParams) (act.Plan, error) {
	policy := c.Policy()
	s, err := readScript(policy, params.Path)
	if err != nil {
		return act.Plan{}, err
	}
	p, job, err := c.prepare(ctx)
	if err != nil {
		return act.Plan{}, err
	}

	dir := filepath.Dir(s.path.Full)
	question := replies.Ask("script.ask").Text("path", s.path.String())
	edits := files.FolderScope(policy, s.path)
	plan := act.Plan{Show: s.shown(), Unconfined: job.Unconfined}
	switch {
	case job.Unconfined:
		job.Dir = dir
		plan.Ask = warned(question, job)
	case edits.Key == "":
		job.Read = append(job.Read, s.path.Full)
		plan.Ask = lang.Join(" ", question, replies.Say("script.alone"))
	default:
		job.Dir = dir
		job.Write = []string{dir}
		plan.Ask = lang.Join(" ", question, c.inFolder(ctx, dir))
		plan.Scope = act.Scope{
			Key:     "run " + dir,
			Implies: []string{edits.Key},
			Further: replies.Say("script.edits_and_runs").Text("folder", dir),
		}
	}
	plan.Run = func(ctx context.Context) (act.Result, error) { return c.execute(ctx, s, p, job) }
	return plan, nil
}

func readScript(policy paths.Policy, said string) (script, error) {
	path, err := policy.Resolve(said, paths.Read)
	if err != nil {
		return script{}, err
	}
	source, err := files.ReadText(path)
	if err != nil {
		return script{}, err
	}
	s := script{path: path, source: source}
	if e, found := projectEnvironment(policy, filepath.Dir(path.Full)); found {
		s.project = &e
	}
	return s, nil
}

func (s script) shown() lang.Phrase {
	if s.project == nil {
		return lang.Text(s.source)
	}
	where := replies.Say("script.environment").Text("environment", s.project.dir).Text("base", s.project.base)
	return lang.Join("\n\n", lang.Text(s.source), where)
}

func (c *Code) execute(ctx context.Context, s script, p python, job sandbox.Job) (act.Result, error) {
	now, err := files.ReadText(s.path)
	if err != nil || now != s.source {
		return act.Result{}, replies.Say("script.changed").Text("path", s.path.String()).Err()
	}
	e, err := c.environmentFor(ctx, s, p)
	if err != nil {
		return act.Result{}, err
	}
	for _, dir := range job.Write {
		if err := shield(&job, dir); err != nil {
			return act.Result{}, err
		}
	}
	return report(ctx, e.running(job, s.path.Full))
}

func (c *Code) environmentFor(ctx context.Context, s script, p python) (environment, error) {
	if s.project != nil {
		return *s.project, nil
	}
	return c.own(ctx, p)
}
