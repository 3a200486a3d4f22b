package files

import (
	"context"
	"strings"

	"jarvis/act"
	"jarvis/act/paths"
)

type editParams struct {
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new" min:"0" max:"1048576"`
}

func (f Files) edit() act.Tool {
	return act.New(act.Spec[editParams]{
		Name: "edit_file", Description: "replace one piece of a text file", Risk: act.High,
		Traits: act.Traits{
			Does: act.Saves | act.Removes, Undo: []act.Undoer{f.writing()}, Doing: replies.Say("doing.edit_file"),
			Then: []string{"read_file", "run_python_script"},
		},
		Plan: f.planEdit,
	})
}

func (f Files) planEdit(_ context.Context, caller *act.Caller, p editParams) (act.Plan, error) {
	path, err := f.target(caller, p.Path, p.New)
	if err != nil {
		return act.Plan{}, err
	}
	old, err := path.ReadFile(maxText)
	if err != nil {
		return act.Plan{}, path.Explain(err)
	}
	text, err := decode(path, old)
	if err != nil {
		return act.Plan{}, err
	}
	edited, err := replaceOnce(path, text, p.Old, p.New)
	if err != nil {
		return act.Plan{}, err
	}
	data, err := encodeLike(old, edited)
	if err != nil {
		return act.Plan{}, err
	}
	plan := f.replacement(path, old, data)
	plan.Ask = replies.Ask("edit.ask").Text("path", path.String())
	plan.Show = diff(text, edited)
	return plan, nil
}

// replaceOnce replaces a piece that is in the text exactly once, whichever line ends the two have, and keeps the text's.
func replaceOnce(path paths.Path, text, from, to string) (string, error) {
	from, to = plainLines(from), plainLines(to)
	if strings.Contains(text, "\r\n") && strings.Contains(text, windowsLines(from)) {
		from, to = windowsLines(from), windowsLines(to)
	}
	switch times := strings.Count(text, from); times {
	case 0:
		return "", replies.Say("edit.not_found").Text("path", path.String()).Err()
	case 1:
		return strings.Replace(text, from, to, 1), nil
	default:
		return "", replies.Say("edit.ambiguous").Text("path", path.String()).Int("times", times).Err()
	}
}
