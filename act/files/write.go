package files

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/store"
)

// maxReplaced is the largest file that is overwritten, since undo must keep a copy.
const maxReplaced = 16 << 20

type writeParams struct {
	Path    string `json:"path"`
	Content string `json:"content" min:"0" max:"1048576"`
}

func (f Files) write() act.Tool {
	return act.New(act.Spec[writeParams]{
		Name: "write_file", Aliases: []string{"create_file"}, Renamed: map[string]string{"file_path": "path"},
		Traits: act.Traits{
			Does: act.Saves, Undo: []act.Undoer{f.writing()}, Doing: replies.Say("doing.write_file"),
			Then: []string{"run_python_script"},
		},
		Description: "create or replace a text file", Risk: act.Medium,
		Plan: func(_ context.Context, caller *act.Caller, p writeParams) (act.Plan, error) {
			path, err := f.target(caller, p.Path, p.Content)
			if err != nil {
				return act.Plan{}, err
			}
			old, err := contentOf(path)
			if err != nil {
				return act.Plan{}, err
			}
			plan := f.replacement(path, old, []byte(p.Content))
			if plan.Summary, plan.Detail = fmt.Sprintf("Create %s?", path), p.Content; old != nil {
				text, err := decode(path, old)
				if err != nil {
					text = fmt.Sprintf("(%d bytes that are not shown)", len(old))
				}
				plan.Summary, plan.Detail = fmt.Sprintf("Overwrite %s?", path), diff(text, p.Content)
			}
			return plan, nil
		},
	})
}

type editParams struct {
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new" min:"0" max:"1048576"`
}

func (f Files) edit() act.Tool {
	return act.New(act.Spec[editParams]{
		Name: "edit_file", Description: "replace one piece of a text file", Risk: act.High,
		Traits: act.Traits{
			Does: act.Saves | act.Removes, Undo: []act.Undoer{f.writing()}, Doing: replies.Say("doing.edit_file"),
			Then: []string{"read_file", "run_python_script"},
		},
		Plan: func(_ context.Context, caller *act.Caller, p editParams) (act.Plan, error) {
			path, err := f.target(caller, p.Path, p.New)
			if err != nil {
				return act.Plan{}, err
			}
			old, err := path.ReadFile(maxText)
			if err != nil {
				return act.Plan{}, path.Explain(err)
			}
			text, err := decode(path, old)
			if err != nil {
				return act.Plan{}, err
			}
			from, to := plainLines(p.Old), plainLines(p.New)
			if crlf := strings.NewReplacer("\n", "\r\n"); strings.Contains(text, "\r\n") && strings.Contains(text, crlf.Replace(from)) {
				from, to = crlf.Replace(from), crlf.Replace(to)
			}
			if n := strings.Count(text, from); n == 0 {
				return act.Plan{}, fmt.Errorf("the old text is not in %s; read the file and copy it exactly", path)
			} else if n > 1 {
				return act.Plan{}, fmt.Errorf("the old text is in %s %d times; give more of what is around it", path, n)
			}
			edited := strings.Replace(text, from, to, 1)
			data, err := encodeLike(old, edited)
			plan := f.replacement(path, old, data)
			plan.Summary, plan.Detail = fmt.Sprintf("Edit %s?", path), diff(text, edited)
			return plan, err
		},
	})
}

func (f Files) target(caller *act.Caller, said, content string) (paths.Path, error) {
	path, err := f.Policy().Resolve(said, paths.Write)
	if err != nil || !caller.Model {
		return path, err
	}
	if limit := f.MaxWritten(); len(content) > limit {
		return path, act.Refuse("that is %d bytes, and the model may write %d at once ([safety] max_written_kb)", len(content), limit)
	}
	return path, act.CheckNoPassword(content)
}

// contentOf returns a file's bytes, which are nil only if there is no file.
func contentOf(path paths.Path) ([]byte, error) {
	data, err := path.ReadFile(maxReplaced)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return append([]byte{}, data...), path.Explain(err)
}

// written is the journal's record of a write.
type written struct {
	Path    string `json:"path"`
	Existed bool   `json:"existed"`
	After   []byte `json:"after"` // the SHA-256 of what was written
}

func (f Files) replacement(path paths.Path, old, data []byte) act.Plan {
	after := sha256.Sum256(data)
	plan := act.Plan{
		Scope: FolderScope(f.Policy(), path),
		Snapshot: func(context.Context) (*store.Change, error) {
			now, err := contentOf(path)
			if err != nil {
				return nil, err
			}
			if (now == nil) != (old == nil) || !bytes.Equal(now, old) {
				return nil, fmt.Errorf("%s changed while the question was open, so it was left alone", path)
			}
			return f.writing().Change("writing "+path.Name(), written{path.Full, old != nil, after[:]}, old)
		},
		Run: func(context.Context) (act.Result, error) {
			if err := put(path, data, old != nil); err != nil {
				return act.Result{}, path.Explain(err)
			}
			return act.Result{Text: fmt.Sprintf("Wrote %d bytes to %s.", len(data), path), Say: "Saved " + path.Name() + "."}, nil
		},
	}
	if old != nil {
		plan.Risk = act.High
	}
	return plan
}

// put creates a file that must not exist, or replaces one in a single step and keeps its permissions.
func put(path paths.Path, data []byte, replace bool) error {
	dir, name, err := path.Parent(true)
	if err != nil {
		return err
	}
	defer dir.Close()
	first, mode := name, fs.FileMode(0o666)
	if replace {
		info, err := dir.Lstat(name)
		if err != nil {
			return err
		}
		if first, mode = ".jarvis-"+rand.Text(), info.Mode().Perm(); mode&0o200 == 0 {
			return fmt.Errorf("%s is read-only", path)
		}
	}
	file, err := dir.OpenFile(first, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); replace {
		_ = file.Chmod(mode) // undoes the umask, on a disk that has permissions
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil && replace {
		err = dir.Rename(first, name)
	}
	if err != nil {
		return errors.Join(err, dir.Remove(first))
	}
	return nil
}

func (f Files) writing() act.Reversible[written] {
	return act.Reversible[written]{Kind: "write", Undo: func(_ context.Context, w written, old []byte) error {
		path, err := f.Policy().Resolve(w.Path, paths.Write)
		if err != nil {
			return err
		}
		now, err := contentOf(path)
		switch sum := sha256.Sum256(now); {
		case err != nil:
			return err
		case (now == nil && !w.Existed) || (now != nil && w.Existed && bytes.Equal(now, old)):
			return nil
		case now != nil && !bytes.Equal(sum[:], w.After):
			return fmt.Errorf("%s has changed since, so it was left alone; to undo anyway, move it away first", path)
		case w.Existed:
			return path.Explain(put(path, old, now != nil))
		}
		dir, name, err := path.Parent(false)
		if err != nil {
			return path.Explain(err)
		}
		defer dir.Close()
		return path.Explain(dir.Remove(name))
	}}
}
