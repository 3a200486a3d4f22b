package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// place is a name in a folder, opened when it is needed.
type place func(create bool) (*os.Root, string, error)

// relocate moves a file, a link or a folder, and never replaces anything.
func relocate(from, to place) error {
	source, name, err := from(false)
	if err != nil {
		return err
	}
	defer source.Close()
	target, newName, err := to(true)
	if err != nil {
		return err
	}
	defer target.Close()
	return renameWithoutReplacing(source, name, target, newName)
}

type moveParams struct {
	From string `json:"from"`
	To   string `json:"to"`
}

func (f Files) move() act.Tool {
	return act.New(act.Spec[moveParams]{
		Name: "move_file", Description: "move or rename a file or folder", Risk: act.Medium,
		Traits: act.Traits{Does: act.Removes, Undo: []act.Undoer{f.moving()}, Then: []string{"find_files"}},
		Plan:   f.planMove,
	})
}

func (f Files) planMove(_ context.Context, _ *act.Caller, p moveParams) (act.Plan, error) {
	from, err := f.existing(p.From)
	if err != nil {
		return act.Plan{}, err
	}
	to, err := f.destination(from, p.To)
	if err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask: replies.Ask("move.ask").Text("from", from.String()).Text("to", to.String()),
		Snapshot: func(context.Context) (*store.Change, error) {
			return f.moving().Record(moved{From: from.Full, To: to.Full}, nil)
		},
		Run: func(context.Context) (act.Result, error) {
			if err := relocate(from.Parent, to.Parent); err != nil {
				return act.Result{}, to.Explain(err)
			}
			return act.Result{Text: fmt.Sprintf("Moved %s to %s.", from, to), Reply: replies.Say("move.moved")}, nil
		},
	}, nil
}

// existing resolves a path that is to be moved away.
func (f Files) existing(said string) (paths.Path, error) {
	path, err := f.Policy().Resolve(said, paths.Remove)
	if err != nil {
		return path, err
	}
	_, err = path.Stat()
	return path, path.Explain(err)
}

func isFolder(path paths.Path) bool {
	info, err := path.Stat()
	return err == nil && info.IsDir()
}

// destination takes a folder to mean a file of the same name in it.
func (f Files) destination(from paths.Path, said string) (paths.Path, error) {
	named, err := f.Policy().Resolve(said, paths.Read)
	if err != nil {
		return named, err
	}
	if isFolder(named) || strings.HasSuffix(filepath.ToSlash(said), "/") {
		said = filepath.Join(named.Full, from.Name())
	}
	to, err := f.Policy().Resolve(said, paths.Write)
	if err != nil {
		return to, err
	}
	if _, err := to.Stat(); err == nil {
		return to, replies.Say("move.taken").Text("path", to.String()).Err()
	}
	return to, nil
}

// moved is the journal's record of a move.
type moved struct {
	From string `json:"from"`
	To   string `json:"to"`
}

func (f Files) moving() act.Reversible[moved] {
	return act.Reversible[moved]{
		Kind:     "move",
		Undo:     f.undoMove,
		Describe: func(m moved) lang.Phrase { return replies.Say("move.change").Text("name", filepath.Base(m.From)) },
	}
}

func (f Files) undoMove(_ context.Context, m moved, _ []byte) error {
	now, err := f.Policy().Resolve(m.To, paths.Remove)
	if err != nil {
		return err
	}
	return f.moveBack(now.Parent, m.From)
}

func (f Files) moveBack(now place, original string) error {
	path, err := f.Policy().Resolve(original, paths.Remove)
	if err != nil {
		return err
	}
	err = relocate(now, path.Parent)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replies.Say("move.gone").Because(act.ErrGone).Err()
	case errors.Is(err, fs.ErrExist):
		return replies.Say("move.in_the_way").Text("path", path.String()).Err()
	}
	return path.Explain(err)
}
