package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// made is the journal's record of a new folder, or of a copy.
type made struct {
	Path    string    `json:"path"`
	Changed time.Time `json:"changed,omitzero"` // of a copy, which has its original's
}

func (f Files) making() act.Reversible[made] {
	return act.Reversible[made]{
		Kind:     "make",
		Undo:     f.undoMake,
		Describe: func(m made) lang.Phrase { return replies.Say("make.change").Text("name", filepath.Base(m.Path)) },
	}
}

func (f Files) undoMake(_ context.Context, m made, _ []byte) error {
	path, err := f.Policy().Resolve(m.Path, paths.Remove)
	if err != nil {
		return err
	}
	info, err := path.Stat()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return path.Explain(err)
	case !info.IsDir() && info.ModTime().Sub(m.Changed).Abs() > 2*time.Second: // some disks keep no finer time
		return replies.Say("write.changed_since").Text("path", path.String()).Err()
	}
	return path.Explain(remove(path)) // of a folder, only if it is empty
}

func (f Files) folder() act.Tool {
	return act.New(act.Spec[pathParams]{
		Name: "make_folder", Description: "make a folder", Risk: act.Medium,
		Traits: act.Traits{Does: act.Saves, Undo: []act.Undoer{f.making()}},
		Plan:   f.planFolder,
	})
}

func (f Files) planFolder(_ context.Context, _ *act.Caller, p pathParams) (act.Plan, error) {
	path, err := f.Policy().Resolve(p.Path, paths.Write)
	if err != nil {
		return act.Plan{}, err
	}
	if _, err := path.Stat(); err == nil {
		return act.Plan{}, path.Explain(fs.ErrExist)
	}
	return act.Plan{
		Ask:      replies.Ask("make.ask").Text("path", path.String()),
		Snapshot: func(context.Context) (*store.Change, error) { return f.making().Record(made{Path: path.Full}, nil) },
		Run: func(context.Context) (act.Result, error) {
			dir, name, err := path.Parent(true)
			if err == nil {
				err = errors.Join(dir.Mkdir(name, 0o755), dir.Close())
			}
			return act.Result{Reply: replies.Say("make.made").Text("path", path.String())}, path.Explain(err)
		},
	}, nil
}

func (f Files) copy() act.Tool {
	return act.New(act.Spec[moveParams]{
		Name: "copy_file", Description: "copy a file", Risk: act.Medium,
		Traits: act.Traits{Does: act.Saves | act.Sets, Undo: []act.Undoer{f.making()}, Then: []string{"find_files"}},
		Plan:   f.planCopy,
	})
}

func (f Files) planCopy(ctx context.Context, caller *act.Caller, p moveParams) (act.Plan, error) {
	from, err := f.named(ctx, caller, p.From, paths.Read)
	if err != nil {
		return act.Plan{}, err
	}
	info, err := from.Stat()
	if err != nil {
		return act.Plan{}, from.Explain(err)
	}
	if info.IsDir() {
		return act.Plan{}, replies.Say("copy.folder").Text("path", from.String()).Err()
	}
	to, guessed, err := f.destination(from, p.To)
	return act.Plan{
		Ask: replies.Ask("copy.ask").Text("from", from.String()).Text("to", to.String()), Confirm: guessed,
		Snapshot: func(context.Context) (*store.Change, error) {
			return f.making().Record(made{Path: to.Full, Changed: info.ModTime()}, nil)
		},
		Run: func(ctx context.Context) (act.Result, error) {
			reply := replies.Say("copy.copied").Text("name", from.Name()).Text("to", strings.TrimSuffix(to.String(), from.Name()))
			return act.Result{Reply: reply}, to.Explain(duplicate(ctx, from, to))
		},
	}, err
}

// duplicate leaves nothing behind if it fails or is stopped.
func duplicate(ctx context.Context, from, to paths.Path) error {
	source, info, err := from.Open()
	if err != nil {
		return err
	}
	defer source.Close()
	defer context.AfterFunc(ctx, func() { source.Close() })()
	dir, name, err := to.Parent(true)
	if err != nil {
		return err
	}
	defer dir.Close()
	target, err := dir.OpenFile(name, onlyNew, info.Mode().Perm()&0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, struct{ io.Reader }{source}) // in pieces, so that it can be stopped
	if err = errors.Join(err, target.Close(), dir.Chtimes(name, time.Time{}, info.ModTime())); err != nil {
		return errors.Join(err, dir.Remove(name))
	}
	return nil
}
