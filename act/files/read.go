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
)

type pagedPath struct {
	Path string `json:"path"`
	Page int    `json:"page,omitempty" min:"1" max:"1000000"`
}

func (f Files) read() act.Tool {
	return act.New(act.Spec[pagedPath]{
		Name: "read_file", Description: "read a text file", Risk: act.Medium,
		Traits: act.Traits{
			Reads: true, Doing: replies.Say("doing.read_file"),
			Then: []string{"edit_file", "write_file", "run_python_script"},
		},
		Plan: func(_ context.Context, caller *act.Caller, p pagedPath) (act.Plan, error) {
			path, err := f.Policy().Resolve(p.Path, paths.Read)
			return act.Plan{Summary: fmt.Sprintf("Read %s?", path), Run: func(context.Context) (act.Result, error) {
				text, err := ReadText(path)
				if err == nil {
					text, err = caller.Page(text, p.Page)
				}
				if err != nil {
					return act.Result{}, err
				}
				return act.Result{Text: text, Say: cmp.Or(act.Aloud(text), "The file is empty."), Outside: true}, nil
			}}, err
		},
	})
}

const entriesPerPage = 50

func (f Files) list() act.Tool {
	return act.New(act.Spec[pagedPath]{
		Name: "list_directory", Description: "list a folder", Risk: act.Medium,
		Traits: act.Traits{Reads: true, Then: []string{"read_file", "open_file", "move_file"}},
		Plan: func(_ context.Context, _ *act.Caller, p pagedPath) (act.Plan, error) {
			path, err := f.Policy().Resolve(p.Path, paths.Read)
			return act.Plan{Summary: fmt.Sprintf("List %s?", path), Run: func(context.Context) (act.Result, error) {
				return listPage(path, max(1, p.Page))
			}}, err
		},
	})
}

func listPage(path paths.Path, page int) (act.Result, error) {
	dir, info, err := path.Open()
	if err != nil {
		return act.Result{}, path.Explain(err)
	}
	defer dir.Close()
	if !info.IsDir() {
		return act.Result{}, fmt.Errorf("%s is a file, not a folder", path)
	}
	entries, err := dir.ReadDir(0)
	if err != nil {
		return act.Result{}, path.Explain(err)
	}
	pages := (len(entries) + entriesPerPage - 1) / entriesPerPage
	if pages == 0 {
		return act.Result{Text: "The folder is empty."}, nil
	} else if page > pages {
		return act.Result{}, fmt.Errorf("there is no page %d; the last is %d", page, pages)
	}
	order := func(e fs.DirEntry) string { // hidden ones last
		if strings.HasPrefix(e.Name(), ".") {
			return "\U0010ffff" + e.Name()
		}
		return strings.ToLower(e.Name())
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int {
		return cmp.Or(cmp.Compare(order(a), order(b)), cmp.Compare(a.Name(), b.Name()))
	})
	var names []string
	for _, entry := range entries[(page-1)*entriesPerPage : min(len(entries), page*entriesPerPage)] {
		if names = append(names, entry.Name()); entry.IsDir() {
			names[len(names)-1] += "/"
		}
	}
	result := act.Result{Text: strings.Join(names, "\n"), Outside: true}
	result.Say = fmt.Sprintf("It holds %s: %s.", act.Count(len(entries), "item"), act.Some(strings.Split(strings.ReplaceAll(result.Text, "/", ""), "\n"), 8))
	if page < pages {
		result.More = true
		result.Text += fmt.Sprintf("\n[page %d of %d, %d in all"+act.MorePages+"%d to go on]", page, pages, len(entries), page+1)
	}
	return result, nil
}
