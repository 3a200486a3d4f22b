package builtin_test

import (
	"slices"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/internal/ability"
)

func tools() []act.Tool { return append(ability.Tools(&ability.Kit{}), reflex.Tools(nil, nil)...) }

func exists(name string) bool {
	return slices.ContainsFunc(tools(), func(tool act.Tool) bool { return tool.Name == name })
}

func TestEveryToolSaysWhatOthersNeedOfIt(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for _, tool := range tools() {
		for _, name := range append([]string{tool.Name}, tool.Aliases...) {
			if seen[name] {
				t.Errorf("two tools are called %s", name)
			}
			seen[name] = true
		}
		if hasRequests := len(ability.Requests(tool.Name)) > 0; hasRequests == tool.UserOnly {
			t.Errorf("%s needs example requests if the model may call it, and else none", tool.Name)
		}
		if len(tool.Traits.Undo) > 0 && tool.Traits.Does == 0 {
			t.Errorf("%s can be undone, but does nothing", tool.Name)
		}
		for _, next := range tool.Traits.Then {
			if !exists(next) {
				t.Errorf("%s is followed by %s, which is no tool", tool.Name, next)
			}
		}
	}
}

func TestEveryCommandLeadsToAToolOrAFiller(t *testing.T) {
	t.Parallel()
	ids := map[string]bool{}
	for _, file := range ability.AllCommands() {
		for key := range file.Content.Requests {
			tool, _, _ := strings.Cut(key, " ")
			if tool != "chat" && !exists(tool) {
				t.Errorf("there are requests for %s, which is no tool", tool)
			}
		}
		for _, d := range file.Content.Command {
			checkCommand(t, d, ids)
		}
	}
}

func checkCommand(t *testing.T, d ability.Definition, ids map[string]bool) {
	if d.Intent == "" {
		if !ids[d.ID] {
			t.Errorf("a language adds wordings to %q, which is no command", d.ID)
		}
		return
	}
	id := d.Intent
	if d.ID != "" {
		id = d.ID
	}
	if ids[id] {
		t.Errorf("two commands are called %s; give one an id", id)
	}
	ids[id] = true
	if d.If != "" && ability.ConditionNamed(d.If) == nil {
		t.Errorf("%s needs %s, which is no condition", id, d.If)
	}
	if d.Fill && ability.FillerOf(d.Intent) == nil {
		t.Errorf("%s has no filler", id)
	}
	for _, call := range append([]string{d.Tool}, d.Then...) {
		tool, _, _ := strings.Cut(call, " ")
		if tool != "" && !exists(tool) {
			t.Errorf("%s calls %s, which is no tool", id, tool)
		}
	}
}
