package files

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
)

const (
	maxFound   = 20
	foundSaid  = 5
	searchTime = 3 * time.Second
)

// unsearched are folders of a program's own files, which would bury the user's.
var unsearched = []string{"node_modules", "__pycache__", "site-packages", "appdata", "snap"}

type findParams struct {
	Name string `json:"name" max:"200"`
}

func (f Files) find() act.Tool {
	return act.New(act.Spec[findParams]{
		Name: "find_files", Description: "find files by a part of their name", Risk: act.Medium,
		Traits: act.Traits{
			Reads: true, Leads: true, Named: []string{"name"}, Doing: replies.Say("doing.find_files"),
			Then: []string{"read_file", "open_file", "move_file", "trash_file"},
		},
		Run: func(ctx context.Context, p findParams) (act.Result, error) {
			found, complete := search(ctx, f.Policy(), matcher(p.Name))
			return findings(p.Name, found, complete), ctx.Err()
		},
	})
}

func findings(sought string, found []paths.Path, complete bool) act.Result {
	var caveat lang.Phrase
	if !complete {
		caveat = replies.Say("find.stopped_early")
	}
	if len(found) == 0 {
		nothing := replies.Say("find.nothing").Text("name", strconv.Quote(sought))
		return act.Result{Reply: lang.Join("\n", nothing, caveat)}
	}
	var lines, names []lang.Phrase
	for _, path := range found {
		lines = append(lines, lang.Text(path.String()))
		names = append(names, lang.Text(path.Name()))
	}
	var only string
	if len(found) == 1 {
		only = found[0].String()
	}
	return act.Result{
		File:    only,
		Text:    lang.Join("\n", append(lines, caveat)...).In(lang.English),
		Reply:   replies.Say("find.found").With("names", lang.Some(names, foundSaid)),
		Outside: true,
	}
}

// matcher takes a pattern such as "*.pdf", or else words that must all be in the name.
func matcher(said string) func(name string) bool {
	plain := func(text string) string { return strings.ToLower(norm.NFC.String(text)) }
	said = plain(strings.TrimSpace(said))
	if strings.ContainsAny(said, "*?") {
		return func(name string) bool {
			matches, _ := filepath.Match(said, plain(name)) // a malformed pattern matches nothing
			return matches
		}
	}
	// Speech does not tell how words were joined.
	words := strings.Fields(strings.NewReplacer("_", " ", "-", " ").Replace(said))
	return func(name string) bool {
		name = plain(name)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
	}
}

func search(ctx context.Context, policy paths.Policy, matches func(string) bool) (found []paths.Path, complete bool) {
	return searchUpTo(ctx, policy, matches, maxFound)
}

// searchUpTo goes level by level, so the files nearest the top are found first. It follows no link.
func searchUpTo(ctx context.Context, policy paths.Policy, matches func(string) bool, most int) (found []paths.Path, complete bool) {
	deadline := time.Now().Add(searchTime)
	for queue := searchRoots(policy); len(queue) > 0; queue = queue[1:] {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return found, false
		}
		entries, _ := os.ReadDir(queue[0]) // a folder that cannot be read has nothing to find
		for _, entry := range entries {
			full := filepath.Join(queue[0], entry.Name())
			if isSearched(entry) {
				queue = append(queue, full)
			}
			if !matches(entry.Name()) {
				continue
			}
			path, err := policy.Resolve(full, paths.Read)
			if err != nil || slices.Contains(found, path) {
				continue
			}
			if len(found) == most {
				return found, false
			}
			found = append(found, path)
		}
	}
	return found, true
}

func searchRoots(policy paths.Policy) (roots []string) {
	for _, root := range append([]string{policy.Home}, policy.Folders...) {
		if path, err := policy.Resolve(root, paths.Read); err == nil {
			roots = append(roots, path.Full)
		}
	}
	return roots
}

func isSearched(entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	return entry.IsDir() && !strings.HasPrefix(name, ".") && !slices.Contains(unsearched, name)
}
