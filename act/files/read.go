package files

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/files/document"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
)

type pagedPath struct {
	Path string `json:"path"`
	Page int    `json:"page,omitempty" min:"1" max:"1000000"`
}

func (f Files) read() act.Tool {
	return act.New(act.Spec[pagedPath]{
		Name: "read_file", Description: "read a text, PDF, Word or OpenDocument file", Risk: act.Medium,
		Traits: act.Traits{
			Reads: true, Outside: true, Doing: replies.Say("doing.read_file"), Subtle: []string{"page"},
			Then: []string{"find_files", "edit_file", "write_file", "run_python_script"},
		},
		Plan: f.planRead,
	})
}

func (f Files) planRead(ctx context.Context, caller *act.Caller, p pagedPath) (act.Plan, error) {
	path, err := f.Policy().Resolve(p.Path, paths.Read)
	if _, missing := os.Lstat(path.Full); err == nil && errors.Is(missing, fs.ErrNotExist) && caller.Model {
		p.Path = f.meant(ctx, path).Full
	}
	if path, err = f.named(ctx, caller, p.Path, paths.Read); err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask: replies.Ask("read.ask").Text("path", path.String()),
		Run: func(ctx context.Context) (act.Result, error) { return f.readPage(ctx, caller, path, p.Page) },
	}, nil
}

// meant finds the one file that a model's guess at a path stands for: of that name, or else with its words in the name.
func (f Files) meant(ctx context.Context, guess paths.Path) paths.Path {
	found, _ := search(ctx, f.Policy(), matcher(strings.TrimSuffix(guess.Name(), filepath.Ext(guess.Name()))))
	found = slices.DeleteFunc(found, func(p paths.Path) bool {
		info, err := os.Stat(p.Full)
		return err != nil || info.IsDir()
	})
	for _, isBetter := range []func(paths.Path) bool{
		func(p paths.Path) bool { return strings.EqualFold(p.Name(), guess.Name()) },
		func(p paths.Path) bool { return strings.EqualFold(filepath.Dir(p.Full), filepath.Dir(guess.Full)) },
	} {
		if slices.ContainsFunc(found, isBetter) {
			found = slices.DeleteFunc(found, func(p paths.Path) bool { return !isBetter(p) })
		}
	}
	if len(found) != 1 {
		return guess
	}
	return found[0]
}

func (f Files) readPage(ctx context.Context, caller *act.Caller, path paths.Path, page int) (act.Result, error) {
	pages, err := readPages(ctx, path)
	if err != nil {
		return act.Result{}, err
	}
	result, whole := act.Result{File: path.String()}, strings.Join(pages, "\n\n")
	if !document.Is(path.Name()) {
		result.Whole = whole
	}
	if result.Text, err = caller.Page(whole, page); err != nil {
		return act.Result{}, err
	}
	if isLong := result.Text != whole; isLong && page == 0 && prose.MatchString(path.Name()) {
		if passages := f.nearest(ctx, pages, withoutName(caller.Words, path)); passages != nil {
			result.Text = quoted(passages, len(pages) > 1) + "\n[the passages nearest to the request; page=1 begins the whole text]"
			result.Source = source(path, passages[0].page, len(pages) > 1)
		}
	}
	result.Reply = lang.Text(act.Aloud(result.Text))
	if act.Aloud(result.Text) == "" {
		result.Empty, result.Reply = result.Text == "", replies.Say("read.empty")
	}
	return result, nil
}

// prose are the files of which a passage may be all that is wanted.
var prose = regexp.MustCompile(`(?i)\.(pdf|docx|odt|txt|md)$`)

// withoutName takes the words out of a request that only say which file is meant.
func withoutName(request string, path paths.Path) string {
	own := stems(path.String())
	return strings.Join(slices.DeleteFunc(strings.Fields(request), func(word string) bool {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(stems(word))), func(stem string) bool { return !own[stem] })
	}), " ")
}

func source(path paths.Path, page int, hasPages bool) lang.Phrase {
	if !hasPages {
		return replies.Say("read.from").Text("file", path.Name())
	}
	return replies.Say("read.from_page").Text("file", path.Name()).Int("page", page)
}

var documentFaults = map[error]string{
	document.ErrDamaged: "damaged", document.ErrEncrypted: "encrypted", document.ErrNoText: "no_text", document.ErrTooLong: "too_long",
}

func readPages(ctx context.Context, path paths.Path) ([]string, error) {
	if !document.Is(path.Name()) {
		text, err := ReadText(path)
		return []string{text}, err
	}
	data, err := path.ReadFile(document.MaxBytes)
	if err != nil {
		return nil, path.Explain(err)
	}
	pages, err := document.Read(ctx, path.Name(), data)
	if fault, known := documentFaults[err]; known {
		return nil, replies.Say("document."+fault).Text("path", path.String()).Int("pages", document.MaxPages).
			Int("megabytes", document.MaxUnpacked>>20).Err()
	}
	return pages, err
}
