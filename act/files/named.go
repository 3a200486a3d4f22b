package files

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// The keys are explained in words.en.toml.
var naming = lang.MergeFrom[struct {
	Around, Latest, Every slot.Words
	Folders, Alike        map[string]string
	Kinds                 map[string]kind
}](texts, "words")

// kind is a sort of file.
type kind struct{ Words, Endings string }

func (k kind) has(name string) bool {
	return slices.Contains(strings.Fields(k.Endings), strings.TrimPrefix(strings.ToLower(filepath.Ext(name)), "."))
}

func kindCalled(word string) (kind, bool) {
	for _, k := range naming.Kinds {
		if words := strings.Fields(k.Words); slices.Contains(words, word) || slices.Contains(words, strings.TrimSuffix(word, "s")) {
			return k, true
		}
	}
	return kind{}, false
}

// description is what some words say of a file.
type description struct {
	words    []string // of its name
	kind     *kind
	folder   string
	isLatest bool
}

func describe(said string) (d description) {
	if typeEnding.MatchString(said) {
		return description{words: []string{said}}
	}
	tokens := spoken.Tokenise(said).Tokens
	for _, t := range tokens {
		k, isKind := kindCalled(t.Word)
		switch folder := naming.Folders[t.Word]; {
		case naming.Latest.Has(t.Word):
			d.isLatest = true
		case folder != "":
			d.folder = folder
		case isKind:
			d.kind = &k
		case !naming.Around.Has(t.Word):
			d.words = append(d.words, spoken.WithoutPossessives(said[t.Start:t.End]))
		}
	}
	return d
}

func (d description) fits(name string) bool {
	return (d.kind == nil || d.kind.has(name)) && !slices.ContainsFunc(d.words, func(word string) bool {
		other := naming.Alike[strings.ToLower(word)]
		return !matcher(word)(name) && (other == "" || !slices.Contains(act.WordsIn(name), other))
	})
}

const mostOffered = 5

// named finds a file as people name it: by its path, or else as "report.pdf", "my resume" or "the latest download".
// If nothing fits, it gives the path as it was said.
func (f Files) named(ctx context.Context, caller *act.Caller, said string, access paths.Access) (paths.Path, error) {
	path, err := f.Policy().Resolve(said, access)
	said = strings.TrimPrefix(strings.TrimSpace(said), "~/")
	if _, missing := os.Lstat(path.Full); err != nil || missing == nil || strings.ContainsAny(said, `/\*?`) {
		return path, err
	}
	found := f.described(ctx, describe(said))
	choices := make([]act.Choice, 0, len(found))
	for _, p := range found {
		pick := act.PickOf(p.Full)
		if len(found) == 1 || pick == caller.Picked() {
			return f.Policy().Resolve(p.Full, access)
		}
		name := replies.Say("named.in").Text("name", p.Name()).Text("folder", filepath.Base(filepath.Dir(p.Full)))
		choices = append(choices, act.Choice{Name: name, Pick: pick})
	}
	if len(choices) == 0 {
		return path, nil
	}
	var names []lang.Phrase
	choices = choices[:min(len(choices), mostOffered)]
	for _, c := range choices {
		names = append(names, c.Name)
	}
	return path, act.Quoting(act.Which(replies.Ask("named.which").With("names", lang.Or(names...)), choices))
}

// described lists the files that fit, the latest first. A whole name counts before a part of one.
func (f Files) described(ctx context.Context, d description) (found []paths.Path) {
	switch {
	case d.folder != "" && (d.isLatest || d.kind != nil || d.words != nil):
		folder, _ := f.Policy().Resolve(d.folder, paths.Read) // one that may not be read has no files
		found = f.filesIn(folder, d.fits)
	case d.words != nil || (d.kind != nil && d.isLatest):
		found, _ = searchUpTo(ctx, f.Policy(), d.fits, mostCompared)
	}
	changed := map[paths.Path]time.Time{}
	for _, p := range found {
		if info, err := os.Lstat(p.Full); err == nil {
			changed[p] = info.ModTime()
		}
	}
	slices.SortStableFunc(found, func(a, b paths.Path) int { return changed[b].Compare(changed[a]) })
	if d.isLatest {
		return found[:min(1, len(found))]
	}
	sought := act.WordsIn(strings.Join(d.words, " "))
	whole := slices.DeleteFunc(slices.Clone(found), func(p paths.Path) bool {
		return !slices.Equal(act.WordsIn(p.Name()), sought) && !slices.Equal(act.WordsIn(typeEnding.ReplaceAllString(p.Name(), "")), sought)
	})
	if len(whole) > 0 || (len(d.words) == 1 && typeEnding.MatchString(d.words[0])) { // "old-report.pdf" is not "report.pdf"
		return whole
	}
	return found
}

const mostCompared = 2000

// unfinished are the files that a browser is still writing.
var unfinished = kind{Endings: "part crdownload download tmp"}

// filesIn lists a folder's own files that fit and are not hidden.
func (f Files) filesIn(folder paths.Path, fits func(name string) bool) (found []paths.Path) {
	entries, _ := os.ReadDir(folder.Full) // one that cannot be read has none
	policy := f.Policy()
	for _, entry := range entries {
		name := entry.Name()
		if !entry.Type().IsRegular() || strings.HasPrefix(name, ".") || name == "desktop.ini" || unfinished.has(name) || !fits(name) {
			continue
		}
		if path, err := policy.Resolve(filepath.Join(folder.Full, name), paths.Read); err == nil {
			found = append(found, path)
		}
	}
	return found
}
