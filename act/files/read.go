package files

import (
	"context"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
)

type pagedPath struct {
	Path string `json:"path"`
	Page int    `json:"page,omitempty" min:"1" max:"1000000"`
}

func (f Files) read() act.Tool {
	return act.New(act.Spec[pagedPath]{
		Name: "read_file", Description: "read a text file", Risk: act.Medium,
		Traits: act.Traits{
			Reads: true, Outside: true, Doing: replies.Say("doing.read_file"),
			Then: []string{"edit_file", "write_file", "run_python_script"},
		},
		Plan: f.planRead,
	})
}

func (f Files) planRead(_ context.Context, caller *act.Caller, p pagedPath) (act.Plan, error) {
	path, err := f.Policy().Resolve(p.Path, paths.Read)
	if err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask: replies.Ask("read.ask").Text("path", path.String()),
		Run: func(context.Context) (act.Result, error) { return readPage(caller, path, p.Page) },
	}, nil
}

func readPage(caller *act.Caller, path paths.Path, page int) (act.Result, error) {
	whole, err := ReadText(path)
	if err != nil {
		return act.Result{}, err
	}
	text, err := caller.Page(whole, page)
	if err != nil {
		return act.Result{}, err
	}
	start := act.Aloud(text)
	if start == "" {
		return act.Result{Text: text, Empty: text == "", Reply: replies.Say("read.empty")}, nil
	}
	return act.Result{Text: text, Reply: lang.Text(start)}, nil
}
