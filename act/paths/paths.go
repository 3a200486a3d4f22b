// Package paths decides which files the tools may touch, and opens them without a race.
package paths

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
)

// Access is what is to be done with a path.
type Access int

// The kinds of access.
const (
	Read   Access = iota
	Write         // create it or change its content
	Remove        // move it away; a link counts as itself, not as what it points to
)

// Policy is where the tools may go.
type Policy struct {
	Home     string
	Folders  []string          // further folders, from the settings
	Named    map[string]string // the system's own folders by their English names in lower case: "downloads"
	Own      []string          // Jarvis's own files and folders
	StartUp  []string          // further places whose content runs by itself
	Programs []string          // the folders on PATH
}

// Path is a place that has passed the policy. It holds no link.
type Path struct {
	Full string
	root string
	home string
}

// String is the path as the user knows it.
func (p Path) String() string {
	if rest, ok := below(p.home, p.Full); ok {
		return filepath.Join("~", rest)
	}
	return p.Full
}

// Name is the last element.
func (p Path) Name() string { return filepath.Base(p.Full) }

// Resolve turns a path as people say it into a real one, and checks the access both to what was said and to where it leads.
func (p Policy) Resolve(said string, access Access) (Path, error) {
	if strings.ContainsRune(said, 0) || len(said) > 4096 {
		return Path{}, errors.New("that is not a path: it is too long or holds a NUL")
	}
	plain := p.expand(said)
	if err := checkSpelling(plain); err != nil {
		return Path{}, err
	}
	plain = asOpened(plain)
	full := Real(plain)
	if access == Remove {
		full = filepath.Join(Real(filepath.Dir(plain)), filepath.Base(plain))
	}
	path := Path{Full: full, home: Real(p.Home)}
	roots := []string{p.Home}
	for _, folder := range p.Folders {
		roots = append(roots, p.expand(folder))
	}
	for _, root := range roots {
		if _, ok := below(Real(root), full); ok && path.root == "" {
			path.root = Real(root)
		}
	}
	if _, inHome := below(path.home, full); (!inHome || filepath.Dir(path.home) == path.home) && slices.ContainsFunc(systemFolders(), func(dir string) bool { return Holds(dir, full) }) {
		return Path{}, act.Refuse("%s is in a system folder, which is never touched; [files] folders in the settings adds only other folders", full)
	}
	if path.root == "" {
		return Path{}, act.Refuse("%s is outside your home folder; to allow it, add its folder to [files] folders in the settings", full)
	}
	if access == Remove && slices.ContainsFunc(roots, func(root string) bool { return Holds(full, Real(root)) }) {
		return Path{}, act.Refuse("%s is a whole allowed folder, and is never moved", path)
	}
	for _, form := range []string{plain, full} {
		if reason := p.forbids(form, access); reason != "" {
			return Path{}, act.Refuse("%s %s", path, reason)
		}
	}
	return path, nil
}

var (
	homePrefix   = regexp.MustCompile(`(?i)^(~|\$HOME|\$\{HOME\}|%USERPROFILE%)([/\\]|$)`)
	spokenFolder = regexp.MustCompile(`(?i)^(?:(?:my|the) )?(.+?)(?: (?:folder|directory))?$`)
)

// expand gives a clean, absolute path. One that is relative starts at home.
func (p Policy) expand(said string) string {
	said = strings.TrimSpace(said)
	if len(said) > 1 && said[0] == '"' && said[len(said)-1] == '"' { // as Explorer's "Copy as path" gives it
		said = said[1 : len(said)-1]
	}
	if rest := homePrefix.ReplaceAllString(said, ""); rest != said {
		said = strings.TrimLeft(rest, `/\`)
	} else if filepath.IsAbs(said) {
		return filepath.Clean(said)
	}
	first, rest, _ := strings.Cut(filepath.ToSlash(said), "/")
	// OneDrive moves a folder such as Documents and leaves an empty one behind, so only a file that is still there counts.
	_, absent := os.Lstat(filepath.Join(p.Home, said))
	moved := p.Named[strings.ToLower(first)] != "" && (absent != nil || rest == "") && exists(p.Named[strings.ToLower(first)])
	if exists(filepath.Join(p.Home, first)) && !moved {
		return filepath.Join(p.Home, said)
	}
	name := spokenFolder.ReplaceAllString(first, "$1")
	key := strings.ToLower(name)
	for _, folder := range []string{p.Named[key], p.Named[key+"s"]} {
		if folder != "" {
			return filepath.Join(folder, rest)
		}
	}
	entries, _ := os.ReadDir(p.Home) // speech has no capitals
	for _, entry := range entries {
		if entry.IsDir() && strings.EqualFold(entry.Name(), name) {
			return filepath.Join(p.Home, entry.Name(), rest)
		}
	}
	return filepath.Join(p.Home, said)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Real follows every link in a path, also one whose target does not exist yet.
func Real(path string) string { return follow(path, 40) }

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

// Holds reports whether path is dir or lies in it, whatever the case, since a disk may ignore that.
func Holds(dir, path string) bool {
	_, ok := below(strings.ToLower(dir), strings.ToLower(path))
	return ok
}

// Explain words the failure of a file operation.
func (p Path) Explain(err error) error {
	var failure *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist", p)
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s exists already", p)
	case errors.As(err, &failure):
		return fmt.Errorf("%s: %w", p, failure.Err)
	}
	return err
}
