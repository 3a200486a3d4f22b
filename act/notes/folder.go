package notes

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/files"
	"jarvis/act/internal/index"
	"jarvis/act/paths"
	"jarvis/internal/ability"
	"jarvis/internal/base/listing"
	"jarvis/internal/base/spoken"
)

// folder is the user's notes folder.
type folder struct {
	kit   *ability.Kit
	files files.Files
	index *index.Index
}

func folderOf(kit *ability.Kit) *folder {
	return ability.Shared(kit, func(kit *ability.Kit) *folder {
		f := &folder{kit: kit, files: files.Of(kit)}
		f.index = &index.Index{
			File: func() string { return filepath.Join(kit.Home.Copies(), "notes.db") },
			Wants: func(name string) bool {
				return slices.Contains([]string{".md", ".txt"}, strings.ToLower(filepath.Ext(name)))
			},
			Root: func() string {
				root, _ := f.path("", paths.Read) // one that may not be read has no notes
				return root.Full
			},
			Read: f.describe,
		}
		return f
	})
}

func (f *folder) path(name string, access paths.Access) (paths.Path, error) {
	return f.kit.Policy().Resolve(filepath.Join(f.kit.Settings().Notes.Folder, name), access)
}

func (f *folder) text(full string) (string, error) {
	path, err := f.kit.Policy().Resolve(full, paths.Read)
	if err != nil {
		return "", err
	}
	return files.ReadText(path)
}

// These stand among a file's words in the index.
const aList, aNote = "0list", "0note"

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func (f *folder) describe(path string) (words string, fields []string) {
	text, _ := f.text(path) // one that is no text is found by its name
	words, kind := spoken.Joined(spoken.Tokenise(stem(path)+" "+text).Tokens), aNote
	if filepath.Dir(path) == f.index.Root() && parseList(text).isAList() {
		kind = aList
	}
	return kind + " " + words, []string{kind}
}

// saving has a plan tell the index of its file.
func (f *folder) saving(path paths.Path, plan act.Plan) act.Plan {
	save := plan.Run
	plan.Run = func(ctx context.Context) (act.Result, error) {
		defer f.index.Put(ctx, path.Full)
		return save(ctx)
	}
	return plan
}

const mostShown = 20

func (f *folder) sections(ctx context.Context) []listing.Section {
	lists := listing.Section{Title: "Lists", Empty: "None yet. Try “add milk to my shopping list”."}
	all, err := f.lists(ctx)
	for _, l := range all[:min(len(all), mostShown)] {
		lists.Rows = append(lists.Rows, listing.Row{Text: l.name(), Detail: strings.Join(l.open(), ", ")})
	}
	if err != nil {
		lists.Empty = act.Sentence(err.Error())
	}
	notes := listing.Section{Title: "Latest notes", Empty: "None yet. Try “note that the boiler code is 4417”."}
	found, _ := f.search(ctx, nil, mostShown) // its fault is that of the lists
	for _, n := range found {
		notes.Rows = append(notes.Rows, listing.Row{Text: n.passage, Detail: filepath.Base(n.path)})
	}
	return []listing.Section{lists, notes}
}
