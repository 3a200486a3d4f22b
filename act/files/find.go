package files

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"jarvis/act"
	"jarvis/act/paths"
)

const (
	maxFound   = 20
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
			Reads: true, Doing: replies.Say("doing.find_files"),
			Then: []string{"read_file", "open_file", "move_file", "trash_file"},
		},
		Run: func(ctx context.Context, p findParams) (act.Result, error) {
			found, complete := search(ctx, f.Policy(), matcher(p.Name))
			var lines, names []string
			for _, path := range found {
				lines, names = append(lines, path.String()), append(names, path.Name())
			}
			result := act.Result{Text: strings.Join(lines, "\n"), Say: "I found " + act.Some(names, 5) + ".", Outside: true}
			if len(found) == 0 {
				result = act.Result{Text: fmt.Sprintf("No file's name has %q in it.", p.Name)}
			}
			if !complete {
				result.Text += "\n[the search stopped early, so there may be more; give more of the name]"
			}
			return result, ctx.Err()
		},
	})
}

// matcher takes a pattern such as "*.pdf", or else words that must all be in the name.
func matcher(said string) func(name string) bool {
	plain := func(text string) string { return strings.ToLower(norm.NFC.String(text)) }
	said = plain(strings.TrimSpace(said))
	words := strings.Fields(strings.NewReplacer("_", " ", "-", " ").Replace(said)) // speech does not tell how words were joined
	return func(name string) bool {
		name = plain(name)
		if strings.ContainsAny(said, "*?") {
			matches, _ := filepath.Match(said, name) // a malformed pattern matches nothing
			return matches
		}
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
	}
}

// search goes level by level, so the files nearest the top are found first. It follows no link.
func search(ctx context.Context, policy paths.Policy, matches func(string) bool) (found []paths.Path, complete bool) {
	var queue []string
	for _, root := range append([]string{policy.Home}, policy.Folders...) {
		if path, err := policy.Resolve(root, paths.Read); err == nil {
			queue = append(queue, path.Full)
		}
	}
	for deadline := time.Now().Add(searchTime); len(queue) > 0; queue = queue[1:] {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return found, false
		}
		entries, _ := os.ReadDir(queue[0]) // a folder that cannot be read has nothing to find
		for _, entry := range entries {
			name, full := entry.Name(), filepath.Join(queue[0], entry.Name())
			if entry.IsDir() && name[0] != '.' && !slices.Contains(unsearched, strings.ToLower(name)) {
				queue = append(queue, full)
			}
			if !matches(name) {
				continue
			}
			if path, err := policy.Resolve(full, paths.Read); err == nil && !slices.Contains(found, path) {
				if len(found) == maxFound {
					return found, false
				}
				found = append(found, path)
			}
		}
	}
	return found, true
}
