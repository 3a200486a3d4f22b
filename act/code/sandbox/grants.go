package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// access is what a grant allows.
type access int

const (
	reading access = iota // of the place and all in it
	writing
	adding // of a folder: to list it and to add to it, and to do anything with what is added, but nothing with what is there
)

type grant struct {
	path   string
	access access
}

// grantsIn gives what a job may use of a folder that it writes in. An AppContainer passes over entries that deny it
// something, so what is hidden or frozen must never be granted. A folder comes after all that is in it.
func (job Job) grantsIn(path string) (grants []grant, _ error) {
	isInside := func(place string) bool { return strings.HasPrefix(place, path+string(filepath.Separator)) }
	switch {
	case slices.Contains(job.Hidden, path):
		return nil, nil
	case slices.Contains(job.Frozen, path):
		return []grant{{path: path, access: reading}}, nil
	case !slices.ContainsFunc(job.Hidden, isInside) && !slices.ContainsFunc(job.Frozen, isInside):
		return []grant{{path: path, access: writing}}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.Type()&^fs.ModeDir != 0 { // a grant on a link or a junction would reach where it leads
			continue
		}
		inner, err := job.grantsIn(filepath.Join(path, entry.Name()))
		if err != nil {
			return nil, err
		}
		grants = append(grants, inner...)
	}
	return append(grants, grant{path: path, access: adding}), nil
}
