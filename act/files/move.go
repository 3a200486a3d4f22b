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
		Plan: func(_ context.Context, _ *act.Caller, p moveParams) (act.Plan, error) {
			from, err := f.existing(p.From)
			if err != nil {
				return act.Plan{}, err
			}
			to, err := f.destination(from, p.To)
			return act.Plan{
				Summary: fmt.Sprintf("Move %s to %s?", from, to),
				Snapshot: func(context.Context) (*store.Change, error) {
					return f.moving().Change("moving "+from.Name(), moveParams{from.Full, to.Full}, nil)
				},
				Run: func(context.Context) (act.Result, error) {
					if err := relocate(from.Parent, to.Parent); err != nil {
						return act.Result{}, to.Explain(err)
					}
					return act.Result{Text: fmt.Sprintf("Moved %s to %s.", from, to), Say: "Moved."}, nil
				},
			}, err
		},
	})
}

func (f Files) existing(said string) (paths.Path, error) {
	path, err := f.Policy().Resolve(said, paths.Remove)
	if err == nil {
		_, err = path.Stat()
	}
	return path, path.Explain(err)
}

// destination takes a folder to mean a file of the same name in it.
func (f Files) destination(from paths.Path, said string) (paths.Path, error) {
	to, err := f.Policy().Resolve(said, paths.Read)
	if err != nil {
		return to, err
	}
	if info, err := to.Stat(); (err == nil && info.IsDir()) || strings.HasSuffix(filepath.ToSlash(said), "/") {
		said = filepath.Join(to.Full, from.Name())
	}
	if to, err = f.Policy().Resolve(said, paths.Write); err != nil {
		return to, err
	}
	if _, err := to.Stat(); err == nil {
		return to, fmt.Errorf("%s exists already, and a move replaces nothing; trash it first or choose another name", to)
	}
	return to, nil
}

func (f Files) moving() act.Reversible[moveParams] {
	return act.Reversible[moveParams]{Kind: "move", Undo: func(_ context.Context, m moveParams, _ []byte) error {
		now, err := f.Policy().Resolve(m.To, paths.Remove)
		if err != nil {
			return err
		}
		return f.moveBack(now.Parent, m.From)
	}}
}

func (f Files) moveBack(now place, original string) error {
	path, err := f.Policy().Resolve(original, paths.Remove)
	if err != nil {
		return err
	}
	switch err = relocate(now, path.Parent); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("it is no longer where it was put, so %w", act.ErrGone)
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("there is another %s now, so it was left alone; move that away first", path)
	}
	return path.Explain(err)
}
