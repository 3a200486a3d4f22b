package paths

import (
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is how many links in a row are followed, as Linux does.
const maxLinks = 40

// Real follows every link in a path, also one whose target does not exist yet.
func Real(path string) string { return follow(path, maxLinks) }

func follow(path string, links int) string {
	if resolved, err := finalPath(path); err == nil {
		return resolved
	}
	if filepath.Dir(path) == path {
		return path
	}
	dir := follow(filepath.Dir(path), links)
	path = filepath.Join(dir, filepath.Base(path))
	target, err := os.Readlink(path)
	if err != nil || links == 0 { // a loop stays a link, which is never opened
		return path
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(dir, target)
	}
	return follow(filepath.Clean(target), links-1)
}

// below returns path relative to dir, if it is dir or lies in it.
func below(dir, path string) (string, bool) {
	rest, err := filepath.Rel(dir, path)
	return rest, err == nil && rest != ".." && !strings.HasPrefix(rest, ".."+string(filepath.Separator))
}

// within reports whether path is dir or lies in it.
func within(dir, path string) bool {
	_, ok := below(dir, path)
	return ok
}

// Holds reports whether path is dir or lies in it, whatever the case, since a disk may ignore that.
func Holds(dir, path string) bool { return within(strings.ToLower(dir), strings.ToLower(path)) }
