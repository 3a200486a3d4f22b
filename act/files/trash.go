package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"jarvis/act"
	"jarvis/internal/base/store"
)

type pathParams struct {
	Path string `json:"path"`
}

// trashed is a file's place in the system's trash, beside the note by which the file manager restores it.
type trashed struct {
	Original string `json:"original"`
	File     string `json:"file"`
	Note     string `json:"note"`
}

func (t trashed) place(bool) (*os.Root, string, error) {
	dir, err := os.OpenRoot(filepath.Dir(t.File))
	return dir, filepath.Base(t.File), err
}

func (f Files) trash() act.Tool {
	return act.New(act.Spec[pathParams]{
		Name: "trash_file", Description: "move a file or folder to the trash", Risk: act.High,
		Traits: act.Traits{Does: act.Removes, Undo: []act.Undoer{f.trashing()}, Then: []string{"find_files"}},
		Plan: func(_ context.Context, _ *act.Caller, p pathParams) (act.Plan, error) {
			path, err := f.existing(p.Path)
			if err != nil {
				return act.Plan{}, err
			}
			slot, note, err := trashSlot(path.Full)
			summary := fmt.Sprintf("Move %s to the trash?", path)
			if info, err := path.Stat(); err == nil && info.IsDir() {
				summary = fmt.Sprintf("Move the folder %s, with all that is in it, to the trash?", path)
			}
			return act.Plan{
				Summary: summary,
				Snapshot: func(context.Context) (*store.Change, error) {
					return f.trashing().Change("trashing "+path.Name(), slot, nil)
				},
				Run: func(context.Context) (act.Result, error) {
					err := errors.Join(os.MkdirAll(filepath.Dir(slot.File), 0o700), os.MkdirAll(filepath.Dir(slot.Note), 0o700), os.WriteFile(slot.Note, note, 0o600))
					if err != nil {
						return act.Result{}, fmt.Errorf("the trash cannot be used: %w", err)
					}
					if err := relocate(path.Parent, slot.place); err != nil {
						return act.Result{}, errors.Join(path.Explain(err), os.Remove(slot.Note))
					}
					return act.Result{Text: fmt.Sprintf("Moved %s to the trash.", path), Say: "It's in the trash."}, nil
				},
			}, err
		},
	})
}

func (f Files) trashing() act.Reversible[trashed] {
	return act.Reversible[trashed]{Kind: "trash", Undo: func(_ context.Context, t trashed, _ []byte) error {
		if err := f.moveBack(t.place, t.Original); err != nil {
			return err
		}
		return os.RemoveAll(t.Note)
	}}
}
