package files

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/testbed/tooltest"
)

const modelsLimit = 100 // bytes in one write

// home is a user with an empty home folder, and the file tools.
type home struct {
	*tooltest.User
	tooltest.Folder
	policy paths.Policy
	opened []string
}

func newHome(t *testing.T) *home {
	h := &home{User: tooltest.New(t), Folder: tooltest.NewFolder(t)}
	h.policy = paths.Policy{Home: h.Dir, Own: []string{h.Path("jarvis")}}
	h.Tools = Files{
		Policy:     func() paths.Policy { return h.policy },
		MaxWritten: func() int { return modelsLimit },
		Open: func(_ context.Context, target string) error {
			h.opened = append(h.opened, target)
			return nil
		},
	}.Tools()
	return h
}

// newHomeWithUndo adds a journal, and an undo that knows only the ways back which the tools declare.
func newHomeWithUndo(t *testing.T) *home {
	h := newHome(t)
	h.Journal = tooltest.Store(t)
	var undoers []act.Undoer
	for _, tool := range h.Tools {
		undoers = append(undoers, tool.Traits.Undo...)
	}
	h.Tools = append(h.Tools, act.Undo(h.Journal, undoers...))
	return h
}

// local gives the paths in a text this system's separator.
func local(text string) string { return strings.ReplaceAll(text, "/", string(filepath.Separator)) }

func TestEveryToolKeepsToThePolicy(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	neighbour := tooltest.NewFolder(t)
	neighbour.Put("theirs.txt", "a")
	for _, name := range []string{"mine.txt", ".ssh/config", "jarvis/config.toml"} {
		h.Put(name, "a")
	}
	reasons := map[string]string{
		neighbour.Path("theirs.txt"): "outside your home folder",
		"~/.ssh/config":              "may hold keys",
		"jarvis/config.toml":         "Jarvis's own folders",
	}
	for path, reason := range reasons {
		for _, tool := range []string{"read_file", "list_directory", "open_file", "trash_file"} {
			h.Call(tool, "path", path).IsRefused(reason)
		}
		h.Call("write_file", "path", path, "content", "b").IsRefused(reason)
		h.Call("edit_file", "path", path, "old", "a", "new", "b").IsRefused(reason)
		h.Call("move_file", "from", path, "to", "taken.txt").IsRefused(reason)
		h.Call("move_file", "from", "mine.txt", "to", path).IsRefused(reason)
	}
}

func TestAfterOutsideTextEveryToolAsks(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Put("a.txt", "a")
	h.Caller = act.Caller{Model: true, Tainted: true}
	h.Call("read_file", "path", "a.txt").IsDeclined().Asks(local("Read ~/a.txt?"), local("~/a.txt padhoon?"))
	h.Call("list_directory", "path", "~").IsDeclined("List ~?")
	h.Call("find_files", "name", "a").IsDeclined()
	h.Call("open_file", "path", "a.txt").IsDeclined(local("Open ~/a.txt?"))
	h.Call("write_file", "path", "b.txt", "content", "b").IsDeclined(local("Create ~/b.txt?")).Shows("b")
	h.Call("move_file", "from", "a.txt", "to", "b.txt").IsDeclined(local("Move ~/a.txt to ~/b.txt?"))
	h.Lacks("b.txt")
}
