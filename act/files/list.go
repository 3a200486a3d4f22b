package files

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
)

const (
	entriesPerPage = 50
	entriesSaid    = 8
)

func (f Files) list() act.Tool {
	return act.New(act.Spec[pagedPath]{
		Name: "list_directory", Description: "list a folder", Risk: act.Medium,
		Traits: act.Traits{Reads: true, Answers: true, Subtle: []string{"page"}, Then: []string{"read_file", "open_file", "move_file"}},
		Plan:   f.planList,
	})
}

func (f Files) planList(_ context.Context, _ *act.Caller, p pagedPath) (act.Plan, error) {
	path, err := f.Policy().Resolve(p.Path, paths.Read)
	if err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask: replies.Ask("list.ask").Text("path", path.String()),
		Run: func(context.Context) (act.Result, error) { return listPage(path, max(1, p.Page)) },
	}, nil
}

func listPage(path paths.Path, page int) (act.Result, error) {
	entries, err := sortedEntries(path)
	if err != nil {
		return act.Result{}, err
	}
	if len(entries) == 0 {
		return act.Result{Reply: replies.Say("list.empty")}, nil
	}
	pages := slices.Collect(slices.Chunk(entries, entriesPerPage))
	if page > len(pages) {
		return act.Result{}, replies.Say("list.no_page").Int("page", page).Int("last", len(pages)).Err()
	}

	var lines []string
	var names []lang.Phrase
	for _, entry := range pages[page-1] {
		line := entry.Name()
		if entry.IsDir() {
			line += "/"
		}
		lines = append(lines, line)
		names = append(names, lang.Text(entry.Name()))
	}
	more := page < len(pages)
	if more {
		const format = "[page %d of %d, %d in all" + act.MorePages + "%d to go on]"
		lines = append(lines, fmt.Sprintf(format, page, len(pages), len(entries), page+1))
	}
	return act.Result{
		Text:    strings.Join(lines, "\n"),
		Reply:   replies.Say("list.holds").Count(len(entries)).With("names", lang.Some(names, entriesSaid)),
		Outside: true,
		More:    more,
	}, nil
}

func sortedEntries(path paths.Path) ([]fs.DirEntry, error) {
	dir, info, err := path.Open()
	if err != nil {
		return nil, path.Explain(err)
	}
	defer dir.Close()
	if !info.IsDir() {
		return nil, replies.Say("list.not_a_folder").Text("path", path.String()).Err()
	}
	entries, err := dir.ReadDir(0)
	if err != nil {
		return nil, path.Explain(err)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int {
		return cmp.Or(cmp.Compare(sortKey(a.Name()), sortKey(b.Name())), cmp.Compare(a.Name(), b.Name()))
	})
	return entries, nil
}

// sortKey ignores case, and puts hidden names last.
func sortKey(name string) string {
	if strings.HasPrefix(name, ".") {
		return "\U0010ffff" + name
	}
	return strings.ToLower(name)
}
