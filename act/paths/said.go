package paths

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	homePrefix   = regexp.MustCompile(`(?i)^(~|\$HOME|\$\{HOME\}|%USERPROFILE%)([/\\]|$)`)
	spokenFolder = regexp.MustCompile(`(?i)^(?:(?:my|the) )?(.+?)(?: (?:folder|directory))?$`)
)

// expand gives a clean, absolute path. One that is relative starts at home.
func (p Policy) expand(said string) string {
	said = unquoted(strings.TrimSpace(said))
	switch {
	case homePrefix.MatchString(said):
		said = strings.TrimLeft(homePrefix.ReplaceAllString(said, ""), `/\`)
	case filepath.IsAbs(said):
		return filepath.Clean(said)
	}
	literal := filepath.Join(p.Home, said)
	first, rest, _ := strings.Cut(filepath.ToSlash(said), "/")

	// OneDrive moves a folder such as Documents and leaves an empty one behind, so only a file that is still there counts.
	named := p.Named[strings.ToLower(first)]
	moved := named != "" && exists(named) && (rest == "" || !exists(literal))
	if exists(filepath.Join(p.Home, first)) && !moved {
		return literal
	}
	if folder := p.folderCalled(first); folder != "" {
		return filepath.Join(folder, rest)
	}
	return literal
}

// unquoted drops the quotes that Explorer's "Copy as path" adds.
func unquoted(said string) string {
	if len(said) > 1 && said[0] == '"' && said[len(said)-1] == '"' {
		return said[1 : len(said)-1]
	}
	return said
}

// folderCalled finds the folder that words such as "my downloads folder" mean, if there is one.
func (p Policy) folderCalled(words string) string {
	name := spokenFolder.ReplaceAllString(words, "$1")
	key := strings.ToLower(name)
	for _, folder := range []string{p.Named[key], p.Named[key+"s"]} {
		if folder != "" {
			return folder
		}
	}
	entries, _ := os.ReadDir(p.Home) // a home that cannot be read has no such folder
	for _, entry := range entries {
		if entry.IsDir() && strings.EqualFold(entry.Name(), name) { // speech has no capitals
			return filepath.Join(p.Home, entry.Name())
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Place gives the full path of a file that the settings name. The user has chosen it, so it may lie anywhere.
func (p Policy) Place(said string) string { return p.expand(said) }
