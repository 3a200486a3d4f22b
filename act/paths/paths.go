// Package paths decides which files the tools may touch, and opens them without a race.
package paths

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/act"
)

// maxLength is the longest path that is looked at, in bytes.
const maxLength = 4096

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

// Explain words the failure of a file operation.
func (p Path) Explain(err error) error {
	var failure *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replies.Say("missing").Text("path", p.String()).Err()
	case errors.Is(err, fs.ErrExist):
		return replies.Say("exists").Text("path", p.String()).Err()
	case errors.As(err, &failure):
		return replies.Say("failed").Text("path", p.String()).Because(failure.Err).Err()
	}
	return err
}

// Resolve turns a path as people say it into a real one, and checks the access both to what was said and to where it leads.
func (p Policy) Resolve(said string, access Access) (Path, error) {
	if strings.ContainsRune(said, 0) || len(said) > maxLength {
		return Path{}, replies.Say("not_a_path").Err()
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
	path, err := p.locate(full, access)
	if err != nil {
		return Path{}, err
	}
	for _, form := range []string{plain, full} {
		if reason := p.forbids(form, access); reason != nil {
			return Path{}, act.Deny(reason.Text("path", path.String()))
		}
	}
	return path, nil
}

// locate finds the allowed folder in which a real path lies.
func (p Policy) locate(full string, access Access) (Path, error) {
	home := Real(p.Home)
	if inSystem(full, home) {
		return Path{}, act.Deny(replies.Say("refused.system").Text("path", full))
	}
	roots := []string{home}
	for _, folder := range p.Folders {
		roots = append(roots, Real(p.expand(folder)))
	}
	first := slices.IndexFunc(roots, func(root string) bool { return within(root, full) })
	if first < 0 {
		return Path{}, act.Deny(replies.Say("refused.outside").Text("path", full))
	}
	path := Path{Full: full, root: roots[first], home: home}
	holdsRoot := slices.ContainsFunc(roots, func(root string) bool { return Holds(full, root) })
	if access == Remove && holdsRoot {
		return Path{}, act.Deny(replies.Say("refused.whole_folder").Text("path", path.String()))
	}
	return path, nil
}

// inSystem reports whether a path belongs to the system. A home folder may lie in a system folder, and is the user's
// all the same, unless it is the top of the disk.
func inSystem(full, home string) bool {
	if within(home, full) && filepath.Dir(home) != home {
		return false
	}
	return slices.ContainsFunc(systemFolders(), func(dir string) bool { return Holds(dir, full) })
}
