package agent

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/event"
)

// The tools by which Jarvis itself looks at what a step has done.
const (
	readScreen = "read_screen"
	readFile   = "read_file"
	editFile   = "edit_file"
	writeFile  = "write_file"
	runScript  = "run_python_script"
)

type fileParams struct {
	Path    string `json:"path"`
	Old     string `json:"old,omitempty"`
	New     string `json:"new,omitempty"`
	Content string `json:"content,omitempty"`
}

func fileParamsOf(c call) (p fileParams) {
	_ = json.Unmarshal(c.Params, &p) // what does not fit names no file
	return p
}

func running(script string) act.Call {
	return ability.Call(runScript, map[string]string{"script_path": script})
}

// check shows the model what its step has done: a script's output, or what has changed in a window that it has looked at.
// It reports whether the user has ended the turn.
func (t *task) check(ctx context.Context, s step) (declined bool) {
	last := s.Calls[len(s.Calls)-1]
	hasLooked := slices.ContainsFunc(t.calls(), func(c call) bool { return c.Tool == readScreen && c.Status == event.OK })
	switch {
	case last.Status != event.OK || last.Result == alreadyDone:
	case t.editedScript(last) != "":
		t.do(ctx, running(t.editedScript(last)))
	case hasLooked && t.tools.traits(last).Does&act.Operates != 0 && isDescribed(last.Tool):
		t.do(ctx, ability.Call(readScreen, map[string]bool{"changes": true}))
	}
	return t.declined
}

func (t *task) isMending() bool { return forAMend.MatchString(t.words) }

// editedScript gives the Python file that a call has changed, if Jarvis can run one.
func (t *task) editedScript(c call) string {
	path := fileParamsOf(c).Path
	changes := c.Tool == editFile || (c.Tool == writeFile && t.isMending())
	if !changes || c.Status != event.OK || !strings.HasSuffix(path, ".py") || t.tools.named(runScript).Name == "" {
		return ""
	}
	return path
}

func (t *task) hasEditedAScript() bool {
	return slices.ContainsFunc(t.calls(), func(c call) bool { return t.editedScript(c) != "" })
}

// runsClean reports whether a script has run without a fault since the last edit of one. With no such edit, an edit of anything will do.
func (t *task) runsClean() bool {
	for _, c := range slices.Backward(t.calls()) {
		if c.Tool == runScript || t.editedScript(c) != "" {
			return c.Tool == runScript && c.Status == event.OK
		}
	}
	return slices.ContainsFunc(t.calls(), func(c call) bool { return c.Status == event.OK && t.tools.traits(c).Does&act.Saves != 0 })
}

// isTooSweeping reports whether a call would mend a bug by taking out most of some lines, or of a file that has been read.
func (t *task) isTooSweeping(c call) bool {
	p := fileParamsOf(c)
	before, after := p.Old, p.New
	if c.Tool == writeFile {
		for _, earlier := range t.calls() {
			if earlier.Tool == readFile && earlier.Status == event.OK && fileParamsOf(earlier).Path == p.Path {
				before, after = earlier.Result, p.Content
			}
		}
	}
	return t.isMending() && strings.Contains(strings.TrimSpace(before), "\n") && 2*len(after) < len(before)
}
