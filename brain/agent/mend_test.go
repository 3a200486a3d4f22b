package agent

import (
	"context"
	"errors"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/internal/testbed/scripted"
)

const average = "def average(xs):\n    total = sum(xs)\n    return total / len(x)  # the mean\n\nprint(average([1, 2]))\n"

// withScript gives a rig one file, which runs once it has len(xs) in it.
func withScript(r *rig) *string {
	script := average
	traits := func(name string) act.Traits { return builtIn().named(name).Traits }
	type runParams struct {
		Path string `json:"script_path"`
	}
	r.gate = act.NewGate(
		act.New(act.Spec[fileParams]{Name: readFile, Traits: traits(readFile), Run: func(context.Context, fileParams) (act.Result, error) {
			return act.Result{Text: script, Whole: script, File: "~/avg.py"}, nil
		}}),
		act.New(act.Spec[fileParams]{Name: editFile, Traits: traits(editFile), Run: func(_ context.Context, p fileParams) (act.Result, error) {
			script = strings.Replace(script, p.Old, p.New, 1)
			return act.Result{Text: "Saved avg.py."}, nil
		}}),
		act.New(act.Spec[runParams]{Name: runScript, Traits: traits(runScript), Run: func(context.Context, runParams) (act.Result, error) {
			r.ran = append(r.ran, runScript)
			if strings.Contains(script, "len(xs)") {
				return act.Result{Text: "1.5"}, nil
			}
			return act.Result{}, errors.New("File \"/x/avg.py\", line 3, in average\nNameError: name 'x' is not defined")
		}}),
	)
	r.restart(r.Store)
	return &script
}

func TestASmallModelsMendIsOneLineThatRunsOrNone(t *testing.T) {
	t.Parallel()
	mended := strings.Replace(average, "len(x)", "len(xs)", 1)
	for answer, c := range map[string]struct{ script, says string }{
		"```python\ndef average(xs):\n  return total / len(xs)\n```": {script: mended, says: "It runs now: “1.5”"},
		"```python\nreturn total / len(y)\n```":                      {script: average, says: "have left it as it was"},
		"Delete the function.":                                       {script: average, says: "have left it as it was"},
	} {
		r := newRig(t, scripted.Text(answer))
		r.endpoint.Small = true
		script := withScript(r)
		if said := r.ask("fix the bug in avg.py"); *script != c.script || !strings.Contains(said, c.says) {
			t.Errorf("%q: said %q and left %q", answer, said, *script)
		}
	}
}

func TestAnEditIsRunAndIsCalledAFixOnlyIfThatWorks(t *testing.T) {
	t.Parallel()
	edit := func(old, with string) scripted.Reply {
		return scripted.Calls(editFile, `{"path":"~/avg.py","old":"`+old+`","new":"`+with+`"}`)
	}
	for name, c := range map[string]struct {
		edit         scripted.Reply
		shown, holds string
		isFixed      bool
	}{
		"right":    {edit: edit("len(x)", "len(xs)"), shown: "[run_python_script ok] 1.5", holds: "len(xs)", isFixed: true},
		"wrong":    {edit: edit("len(x)", "len(y)"), shown: "NameError", holds: "len(y)"},
		"sweeping": {edit: edit(`def average(xs):\n    total = sum(xs)`, ""), shown: "throw code away", holds: average},
	} {
		r := newRig(t, c.edit, scripted.Says("I fixed it."))
		script := withScript(r)
		said := r.ask("fix the bug in avg.py")
		isCalledFixed := strings.Contains(said, "I fixed it.")
		if isCalledFixed != c.isFixed || !strings.Contains(r.lastRequest(), c.shown) || !strings.Contains(*script, c.holds) {
			t.Errorf("%s: said %q and left %q", name, said, *script)
		}
	}
}
