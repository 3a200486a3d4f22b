package notes

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/internal/index"
	"jarvis/act/paths"
	"jarvis/internal/base/spoken"
)

const mostLists, mostSaid = 200, 15

// list is a checklist with its file, which need not exist yet.
type list struct {
	checklist
	path  paths.Path
	isNew bool
}

func (l list) name() string { return withoutTheNoun(stem(l.path.Full)) }

// withoutTheNoun makes "my Shopping list" into "Shopping".
func withoutTheNoun(name string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(name), func(word string) bool {
		return phrasing.Nouns.Has(strings.ToLower(word)) || phrasing.Owners.Has(strings.ToLower(word))
	}), " ")
}

// keyOf is the same for "To-do", "todo" and "tasks".
func keyOf(name string) string {
	sound := func(text string) string { return spoken.Fold(strings.Join(wordsOf(text), "")) }
	key := sound(withoutTheNoun(name))
	for alike, words := range phrasing.Alike {
		if slices.ContainsFunc(words.Items, func(word string) bool { return sound(word) == key }) {
			return alike
		}
	}
	return key
}

func (f *folder) open(full string) (list, error) {
	path, err := f.kit.Policy().Resolve(full, paths.Write)
	if _, missing := os.Lstat(path.Full); err != nil || missing != nil {
		return list{path: path, isNew: true}, err
	}
	text, err := f.text(full)
	return list{checklist: parseList(text), path: path}, err
}

// listFiles finds the lists. If sought is not nil, it is enough that one of them is that.
func (f *folder) listFiles(ctx context.Context, sought func(path string) bool) (found []index.Entry, err error) {
	if _, err := f.path("", paths.Read); err != nil {
		return nil, err
	}
	_, err = f.index.Search(ctx, func() (bool, error) {
		found, err = f.index.Some(ctx, index.All(aList), mostLists)
		found = slices.DeleteFunc(found, func(e index.Entry) bool { return sought != nil && !sought(e.Path) })
		return len(found) > 0, err
	})
	return found, err
}

func (f *folder) lists(ctx context.Context) (all []list, _ error) {
	found, err := f.listFiles(ctx, nil)
	for _, e := range found {
		if l, err := f.open(e.Path); err == nil && !l.isNew {
			all = append(all, l)
		}
	}
	return all, err
}

var notInAName = regexp.MustCompile(`[\x00-\x1f<>:"/\\|?*#^\[\]]+|^\.+|\.+$`)

// fileName keeps to what every system and Obsidian allow.
func fileName(words string) string {
	name := strings.Join(strings.Fields(notInAName.ReplaceAllString(words, " ")), " ")
	return strings.TrimRight(act.Shorten(name, 60), "….")
}

// called finds the list of a name, which may be a new one. With no name, it is the only list.
func (f *folder) called(ctx context.Context, name string) (list, error) {
	if name = fileName(withoutTheNoun(name)); name == "" {
		all, err := f.lists(ctx)
		if err != nil || len(all) == 1 {
			return append(all, list{})[0], err
		}
		return list{}, act.Lacking(replies.Ask("list.which"), "list")
	}
	path, err := f.path(strings.TrimSuffix(act.Sentence(name), ".")+".md", paths.Write)
	if err != nil {
		return list{}, err
	}
	if l, err := f.open(path.Full); err != nil || !l.isNew {
		return l, err
	}
	found, err := f.listFiles(ctx, func(other string) bool { return keyOf(stem(other)) == keyOf(name) })
	if err != nil {
		return list{}, err
	}
	return f.open(append(found, index.Entry{Path: path.Full})[0].Path)
}
