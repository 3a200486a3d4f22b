package files

import (
	"cmp"
	"context"
	"strings"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
)

type writeParams struct {
	Path    string `json:"path"`
	Content string `json:"content" min:"0" max:"1048576"`
	Append  bool   `json:"append,omitempty"`
}

func (f Files) write() act.Tool {
	return act.New(act.Spec[writeParams]{
		Name: "write_file", Description: "create, replace or append to a text file", Risk: act.Medium,
		Aliases: []string{"create_file"}, Renamed: map[string]string{"file_path": "path"},
		Traits: act.Traits{
			Does: act.Saves, Undo: []act.Undoer{f.writing()}, Doing: replies.Say("doing.write_file"),
			Then: []string{"run_python_script"},
		},
		Plan: f.planWrite,
	})
}

func (f Files) planWrite(_ context.Context, caller *act.Caller, p writeParams) (act.Plan, error) {
	path, err := f.target(caller, p.Path, p.Content)
	if err != nil {
		return act.Plan{}, err
	}
	old, err := contentOf(path)
	if err != nil {
		return act.Plan{}, err
	}
	if p.Append && old != nil {
		return f.planAppend(path, old, p.Content)
	}
	plan := f.replacement(path, old, []byte(p.Content))
	if old == nil {
		plan.Ask = replies.Ask("write.ask_create").Text("path", path.String())
		plan.Detail = p.Content
		return plan, nil
	}
	plan.Ask = replies.Ask("write.ask_overwrite").Text("path", path.String())
	plan.Show = overwriting(path, old, p.Content)
	return plan, nil
}

// planAppend adds lines in the file's own encoding and line ends. Nothing is lost, so it is no high risk.
func (f Files) planAppend(path paths.Path, old []byte, lines string) (act.Plan, error) {
	plan, err := f.rewrite(path, old, func(text string) string {
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		return text + strings.TrimSuffix(plainLines(lines), "\n") + "\n"
	})
	plan.Ask, plan.Detail = replies.Ask("write.ask_append").Text("path", path.String()), lines
	return plan, err
}

// Change plans a change to a text file that may not exist yet, with a reply of the caller's own. An error from change ends it.
func (f Files) Change(path paths.Path, change func(plain string) (string, lang.Phrase, error)) (act.Plan, error) {
	old, err := contentOf(path)
	if err != nil {
		return act.Plan{}, err
	}
	var reply lang.Phrase
	var refusal error
	plan, err := f.rewrite(path, old, func(text string) string {
		text, reply, refusal = change(text)
		return text
	})
	save := plan.Run
	plan.Run = func(ctx context.Context) (act.Result, error) {
		_, err := save(ctx)
		return act.Result{Reply: reply}, err
	}
	return plan, cmp.Or(err, refusal)
}

// rewrite keeps the encoding and the line ends of a text's old bytes.
func (f Files) rewrite(path paths.Path, old []byte, change func(plain string) string) (act.Plan, error) {
	text, err := decode(path, old)
	if err != nil {
		return act.Plan{}, err
	}
	changed := change(plainLines(text))
	if strings.Contains(text, "\r\n") {
		changed = windowsLines(changed)
	}
	data, err := encodeLike(old, changed)
	plan := f.replacement(path, old, data)
	plan.Risk = act.Low
	return plan, err
}

// overwriting shows what a write changes. Of a binary file or a key, that is only its size.
func overwriting(path paths.Path, old []byte, content string) lang.Phrase {
	text, err := decode(path, old)
	if err != nil {
		return lang.Join("\n", replies.Say("diff.not_shown").Int("size", len(old)), diff("", content))
	}
	changes := diff(text, strings.TrimPrefix(content, "\ufeff"))
	if from, to := encodingOf(old), encodingOf([]byte(content)); from != to {
		return lang.Join("\n", replies.Say("diff.encoding").Text("from", from).Text("to", to), changes)
	}
	return changes
}

// target resolves the path of a write, and holds the model to its limits on what is written.
func (f Files) target(caller *act.Caller, said, content string) (paths.Path, error) {
	path, err := f.Policy().Resolve(said, paths.Write)
	if err != nil || !caller.Model {
		return path, err
	}
	if limit := f.MaxWritten(); len(content) > limit {
		return path, act.Deny(replies.Say("write.too_much").Int("size", len(content)).Int("limit", limit))
	}
	return path, act.CheckNoPassword(content)
}
