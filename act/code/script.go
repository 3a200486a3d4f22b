package code

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/code/sandbox"
	"jarvis/act/files"
	"jarvis/act/paths"
)

type scriptParams struct {
	Path string `json:"script_path"`
}

func (c *Code) runScript() act.Tool {
	return act.New(act.Spec[scriptParams]{
		Name: "run_python_script", Description: "run a Python file in its folder", Risk: act.High,
		Traits: act.Traits{
			Reads: true, Does: act.Opens | act.Saves | act.Removes | act.Runs, Doing: replies.Say("doing.run_python_script"),
			Then: []string{"read_file", "edit_file", "write_file"},
		},
		Plan: func(ctx context.Context, _ *act.Caller, params scriptParams) (act.Plan, error) {
			policy := c.Policy()
			script, err := policy.Resolve(params.Path, paths.Read)
			if err != nil {
				return act.Plan{}, err
			}
			source, err := files.ReadText(script)
			if err != nil {
				return act.Plan{}, err
			}
			p, job, warning, err := c.prepare(ctx)
			if err != nil {
				return act.Plan{}, err
			}

			dir := filepath.Dir(script.Full)
			plan := act.Plan{Summary: fmt.Sprintf("Run %s?", script) + warning, Detail: source}
			if edits := files.FolderScope(policy, script); job.Unconfined {
				job.Dir = dir
			} else if edits.Key == "" {
				job.Read = []string{script.Full}
				plan.Summary += " It will see no other file, since its folder is not one that can be granted."
			} else {
				job.Dir, job.Write = dir, []string{dir}
				plan.Summary += fmt.Sprintf(" It may read and write in %s, and undo does not cover that.", dir)
				plan.Scope = act.Scope{Key: "run " + dir, Implies: []string{edits.Key}, Covers: "edits and runs in " + dir}
			}
			e, ownEnvironment := projectEnvironment(policy, dir)
			if ownEnvironment {
				plan.Detail += fmt.Sprintf("\n\nIt runs in the environment %s, on the Python in %s.", e.dir, e.base)
			}
			plan.Run = func(ctx context.Context) (_ act.Result, err error) {
				if now, err := files.ReadText(script); err != nil || now != source {
					return act.Result{}, fmt.Errorf("%s changed while the question was open, so it was not run", script)
				}
				if !ownEnvironment {
					e, err = c.own(ctx, p)
				}
				if err == nil && job.Write != nil {
					err = shield(&job, dir)
				}
				if err != nil {
					return act.Result{}, err
				}
				return report(ctx, in(e, job, script.Full))
			}
			return plan, nil
		},
	})
}

// projectEnvironment looks in the script's folder, and in those above it as long as they could belong to the same project.
func projectEnvironment(policy paths.Policy, dir string) (environment, bool) {
	for ; policy.Grantable(dir); dir = filepath.Dir(dir) {
		for _, name := range environmentNames {
			place, err := policy.Resolve(filepath.Join(dir, name), paths.Read)
			if err != nil || filepath.Dir(place.Full) != dir {
				continue
			}
			if e, found := environmentIn(place.Full); found && !policy.Exposes(e.base) {
				return e, true
			}
		}
	}
	return environment{}, false
}

var environmentNames = []string{".venv", "venv", "env"}

// maxShielded bounds the look through a granted folder.
const maxShielded = 200_000

// shield keeps a script from the secrets and sockets in its folder, and from changing what the user's other programs run.
func shield(job *sandbox.Job, dir string) error {
	seen := 0
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if seen++; seen > maxShielded {
			return fmt.Errorf("%s holds over %d files, too many to check for secrets; move the script to a smaller folder", dir, maxShielded)
		}
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return nil // what Jarvis cannot read, the script cannot either; a link leads only to what the sandbox has
		}
		name, isEnvironment := strings.ToLower(entry.Name()), false
		if entry.IsDir() && slices.Contains(environmentNames, name) {
			_, isEnvironment = environmentIn(path)
		}
		switch {
		case paths.IsSecret(path) || entry.Type()&(fs.ModeSocket|fs.ModeNamedPipe) != 0:
			job.Hidden = append(job.Hidden, path)
		case name == ".git" || name == "node_modules" || isEnvironment:
			job.Frozen = append(job.Frozen, path)
		default:
			return nil
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
}
