package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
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

// prepare makes the trash's folders, if this is its first use, and writes the note.
func (t trashed) prepare(note []byte) error {
	return errors.Join(
		os.MkdirAll(filepath.Dir(t.File), 0o700),
		os.MkdirAll(filepath.Dir(t.Note), 0o700),
		os.WriteFile(t.Note, note, 0o600),
	)
}

func (f Files) trash() act.Tool {
	return act.New(act.Spec[pathParams]{
		Name: "trash_file", Description: "move a file or folder to the trash", Risk: act.High,
		Traits: act.Traits{Does: act.Removes, Undo: []act.Undoer{f.trashing()}, Tells: true, Then: []string{"find_files"}},
		Plan:   f.planTrash,
	})
}

func (f Files) planTrash(ctx context.Context, caller *act.Caller, p pathParams) (act.Plan, error) {
	path, err := f.existing(ctx, caller, p.Path)
	if err != nil {
		return act.Plan{}, err
	}
	return f.Trash(path)
}

// Trash plans to move a file or a folder to the trash.
func (f Files) Trash(path paths.Path) (act.Plan, error) {
	slot, note, err := trashSlot(path.Full)
	if err != nil {
		return act.Plan{}, err
	}
	question := replies.Ask("trash.ask")
	if isFolder(path) {
		question = replies.Ask("trash.ask_folder")
	}
	return act.Plan{
		Ask:      question.Text("path", path.String()),
		Snapshot: func(context.Context) (*store.Change, error) { return f.trashing().Record(slot, nil) },
		Run:      func(context.Context) (act.Result, error) { return discard(path, slot, note) },
	}, nil
}

func discard(path paths.Path, slot trashed, note []byte) (act.Result, error) {
	if err := slot.prepare(note); err != nil {
		return act.Result{}, replies.Say("trash.unusable").Because(err).Err()
	}
	if err := relocate(path.Parent, slot.place); err != nil {
		return act.Result{}, errors.Join(path.Explain(err), os.Remove(slot.Note))
	}
	reply := replies.Say("trash.trashed").Text("name", path.Name())
	return act.Result{Text: fmt.Sprintf("Moved %s to the trash.", path), Reply: reply}, nil
}

func (f Files) trashing() act.Reversible[trashed] {
	return act.Reversible[trashed]{
		Kind: "trash",
		Undo: f.undoTrash,
		Describe: func(t trashed) lang.Phrase {
			return replies.Say("trash.change").Text("name", filepath.Base(t.Original))
		},
	}
}

func (f Files) undoTrash(_ context.Context, t trashed, _ []byte) error {
	if err := f.moveBack(t.place, t.Original); err != nil {
		return err
	}
	return os.RemoveAll(t.Note)
}
