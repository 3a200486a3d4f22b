package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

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
		Traits: act.Traits{Does: act.Removes, Undo: []act.Undoer{f.moving()}, Tells: true, Then: []string{"find_files"}},
		Plan:   f.planMove,
	})
}

func (f Files) planMove(ctx context.Context, caller *act.Caller, p moveParams) (act.Plan, error) {
	from, err := f.existing(ctx, caller, p.From)
	if err != nil {
		return act.Plan{}, err
	}
	to, guessed, err := f.destination(from, p.To)
	if err != nil {
		return act.Plan{}, err
	}
	folder, _ := f.Policy().Resolve(filepath.Dir(to.Full), paths.Read) // it holds a path that may be written
	_, missing := os.Lstat(filepath.Dir(to.Full))
	reply := movedReply(from, to)
	plan := act.Plan{
		Ask: replies.Ask("move.ask").Text("from", from.String()).Text("to", to.String()),
		Snapshot: func(context.Context) (*store.Change, error) {
			return f.moving().Record(moved{From: from.Full, To: to.Full, Made: missing != nil}, nil)
		},
		Run: func(context.Context) (act.Result, error) {
			if err := relocate(from.Parent, to.Parent); err != nil {
				return act.Result{}, to.Explain(err)
			}
			return act.Result{Text: fmt.Sprintf("Moved %s to %s.", from, to), Reply: reply}, nil
		},
	}
	switch {
	case guessed:
		plan.Ask, plan.Confirm = replies.Ask("move.ask_new_folder").Text("folder", folder.String()).Text("name", from.Name()), true
	case isFolder(from): // a model that is asked to move some files of a folder is apt to move it whole
		plan.Ask, plan.Confirm = replies.Ask("move.ask_folder").Text("from", from.String()).Text("to", to.String()), caller.Model
	}
	return plan, nil
}

func movedReply(from, to paths.Path) lang.Phrase {
	var reply *lang.Message
	switch {
	case filepath.Dir(from.Full) == filepath.Dir(to.Full):
		reply = replies.Say("move.renamed")
	case from.Name() != to.Name():
		reply = replies.Say("move.moved_as")
	case isFolder(from):
		reply = replies.Say("move.moved_folder")
	default:
		reply = replies.Say("move.moved")
	}
	return reply.Text("name", from.Name()).Text("new", to.Name()).Text("folder", filepath.Base(filepath.Dir(to.Full)))
}

// existing resolves a path that is to be moved away.
func (f Files) existing(ctx context.Context, caller *act.Caller, said string) (paths.Path, error) {
	path, err := f.named(ctx, caller, said, paths.Remove)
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

// destination takes a folder to mean a file of the same name in it. It has guessed if that folder does not exist yet.
func (f Files) destination(from paths.Path, said string) (to paths.Path, guessed bool, err error) {
	named, err := f.Policy().Resolve(said, paths.Read)
	if err != nil {
		return named, false, err
	}
	_, missing := named.Stat()
	saidFolder := strings.HasSuffix(filepath.ToSlash(said), "/")
	guessed = missing != nil && !saidFolder && !isFolder(from) && looksLikeAFolder(named.Name(), from.Name())
	if isFolder(named) || saidFolder || guessed {
		said = filepath.Join(named.Full, from.Name())
	}
	to, err = f.Policy().Resolve(said, paths.Write)
	if err != nil {
		return to, false, err
	}
	if _, err := to.Stat(); err == nil {
		return to, false, replies.Say("move.taken").Text("path", to.String()).Err()
	}
	return to, guessed, nil
}

var typeEnding = regexp.MustCompile(`\.[[:alnum:]]{1,10}$`)

// looksLikeAFolder reports whether a file would lose its type by a new name, unless that is all that the name changes.
func looksLikeAFolder(newName, oldName string) bool {
	hasType := func(name string) bool { return strings.ContainsFunc(typeEnding.FindString(name), unicode.IsLetter) }
	return hasType(oldName) && !hasType(newName) && newName != strings.TrimSuffix(oldName, filepath.Ext(oldName))
}

// moved is the journal's record of a move.
type moved struct {
	From string `json:"from"`
	To   string `json:"to"`
	Made bool   `json:"made,omitempty"` // the folder that it went into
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
	if err := f.moveBack(now.Parent, m.From); err != nil || !m.Made {
		return err
	}
	if folder, err := f.Policy().Resolve(filepath.Dir(m.To), paths.Remove); err == nil {
		_ = remove(folder) // it stays if something else has been put there
	}
	return nil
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
