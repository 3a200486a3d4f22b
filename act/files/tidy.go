package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

const mostMoved = 1000

type manyParams struct {
	Folder  string `json:"folder"`
	Kind    string `json:"kind,omitempty" max:"100"`
	Pattern string `json:"pattern,omitempty" max:"200"`
	To      string `json:"to,omitempty"`
}

func (f Files) moveMany() act.Tool {
	return act.New(act.Spec[manyParams]{
		Name: "move_files", Description: "move a folder's files of a kind; with no to, sort them into folders", Risk: act.High,
		Traits: act.Traits{Does: act.Removes, Undo: []act.Undoer{f.sorting()}, Subtle: []string{"pattern"}},
		Plan:   f.planMany,
	})
}

// wanted takes a kind such as "PDFs" or "photos", or else an ending.
func (p manyParams) wanted(name string) bool {
	for _, word := range act.WordsIn(p.Kind) {
		k, isKnown := kindCalled(word)
		if !isKnown {
			k = kind{Endings: word + " " + strings.TrimSuffix(word, "s")}
		}
		if !naming.Around.Has(word) && !naming.Every.Has(word) && !k.has(name) {
			return false
		}
	}
	return matcher(p.Pattern)(name)
}

// folderFor gives no name for a file that tidying leaves where it is.
func folderFor(name string) string {
	for folder, k := range naming.Kinds {
		if unicode.IsUpper(rune(folder[0])) && k.has(name) {
			return folder
		}
	}
	return ""
}

func (f Files) planMany(_ context.Context, _ *act.Caller, p manyParams) (act.Plan, error) {
	folder, err := f.Policy().Resolve(p.Folder, paths.Read)
	if err != nil {
		return act.Plan{}, err
	}
	if _, err := sortedEntries(folder); err != nil {
		return act.Plan{}, err
	}
	moves, shown, left, err := f.movesOf(folder, p)
	var caveat lang.Phrase
	if left != nil {
		caveat = replies.Say("many.left").With("names", lang.Some(lang.Texts(left), foundSaid))
	}
	switch {
	case err != nil:
		return act.Plan{}, err
	case len(moves) == 0:
		return act.Plan{}, act.Quoting(replies.Say("many.nothing").Text("folder", folder.String()).With("left", lang.Join("", caveat)).Err())
	case len(moves) > mostMoved:
		return act.Plan{}, replies.Say("many.too_many").Int("files", len(moves)).Int("limit", mostMoved).Err()
	}
	return act.Plan{
		Ask: replies.Ask("many.ask").Count(len(moves)).Text("folder", folder.String()), Detail: strings.Join(shown, "\n"),
		Snapshot: func(context.Context) (*store.Change, error) { return f.sorting().Record(moves, nil) },
		Run: func(ctx context.Context) (act.Result, error) {
			done, err := f.moveAll(ctx, moves)
			if err != nil && done > 0 { // the way back must stay
				caveat, err = lang.Sentence(lang.Explain(err)), nil
			}
			return act.Result{Reply: lang.Join(" ", replies.Say("many.moved").Count(done), caveat), Outside: caveat != nil}, err
		},
	}, nil
}

// movesOf leaves out the files whose name is taken, or which may not be moved.
func (f Files) movesOf(folder paths.Path, p manyParams) (moves []moved, shown, left []string, err error) {
	policy := f.Policy()
	into, err := policy.Resolve(p.To, paths.Read)
	for _, from := range f.filesIn(folder, p.wanted) {
		dir := into.Full
		if p.To == "" {
			dir = filepath.Join(folder.Full, folderFor(from.Name()))
		}
		if dir == folder.Full {
			continue
		}
		to, refusal := policy.Resolve(filepath.Join(dir, from.Name()), paths.Write)
		_, isFree := os.Lstat(to.Full)
		if _, kept := policy.Resolve(from.Full, paths.Remove); refusal != nil || kept != nil || isFree == nil {
			left = append(left, from.Name())
			continue
		}
		_, isNew := os.Lstat(dir)
		moves = append(moves, moved{From: from.Full, To: to.Full, Made: isNew != nil})
		shown = append(shown, fmt.Sprintf("%s → %s", from.Name(), filepath.Dir(to.String())))
	}
	return moves, shown, left, err
}

func (f Files) moveAll(ctx context.Context, moves []moved) (done int, err error) {
	policy := f.Policy()
	for _, m := range moves {
		from, err := policy.Resolve(m.From, paths.Remove)
		to, refusal := policy.Resolve(m.To, paths.Write)
		if err = errors.Join(err, refusal, ctx.Err()); err == nil {
			err = to.Explain(relocate(from.Parent, to.Parent))
		}
		if err != nil {
			return done, err
		}
		done++
	}
	return done, nil
}

func (f Files) sorting() act.Reversible[[]moved] {
	return act.Reversible[[]moved]{
		Kind:     "moves",
		Describe: func(moves []moved) lang.Phrase { return replies.Say("many.change").Count(len(moves)) },
		Undo: func(ctx context.Context, moves []moved, _ []byte) (first error) {
			for _, m := range slices.Backward(moves) {
				if err := f.undoMove(ctx, m, nil); first == nil && !errors.Is(err, act.ErrGone) { // it never left, or has gone on
					first = err
				}
			}
			return first
		},
	}
}
