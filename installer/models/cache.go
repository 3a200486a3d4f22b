package models

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jarvis/installer/fetch"
)

// entryFile, in a model's folder, describes one that was added from disk.
const entryFile = "model.json"

// Cache is the folder that holds the models, one sub-folder each. Several processes may share it.
type Cache struct {
	Dir       string
	Progress  fetch.Progress // may be nil
	Downloads *Downloads     // may be nil
}

// Open returns the cache that JARVIS_MODELS names, or the one in the user's cache folder.
func Open() (Cache, error) {
	dir := os.Getenv("JARVIS_MODELS")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return Cache{}, replies.Say("no_folder").Because(err).Err()
		}
		dir = filepath.Join(base, "jarvis", "models")
	}
	dir, err := filepath.Abs(dir)
	return Cache{Dir: dir}, err
}

// List returns the catalogue, followed by the models that were added from disk.
func (c Cache) List() []Model {
	all := slices.Clone(catalogue)
	folders, _ := os.ReadDir(c.Dir) // a cache that does not exist yet holds nothing
	for _, folder := range folders {
		var m Model
		data, err := os.ReadFile(filepath.Join(c.Dir, folder.Name(), entryFile))
		if err == nil && json.Unmarshal(data, &m) == nil {
			m.Name = folder.Name()
			all = append(all, m)
		}
	}
	return all
}

// Find looks a model up by name.
func (c Cache) Find(name string) (Model, error) {
	for _, m := range c.List() {
		if strings.EqualFold(m.Name, name) {
			return m, nil
		}
	}
	return Model{}, replies.Say("unknown").Text("name", strconv.Quote(name)).OrRun("jarvis models").Err()
}

// Path is the file that the engine loads.
func (c Cache) Path(m Model) string {
	if filepath.IsAbs(m.File) {
		return m.File
	}
	return filepath.Join(c.folder(m), m.File)
}

// Projector is the file that lets a language model see: the only mmproj….gguf beside it. It is empty if there is none.
func (c Cache) Projector(m Model) string {
	dir := filepath.Dir(c.Path(m))
	found, _ := fs.Glob(os.DirFS(dir), "mmproj*.gguf")
	if len(found) == 1 && m.Kind == Language {
		return filepath.Join(dir, found[0])
	}
	return ""
}

// Installed reports whether the model is ready to load.
func (c Cache) Installed(m Model) bool {
	_, err := os.Stat(c.Path(m))
	return err == nil
}

// IsBegun reports whether a part of the model's download is there.
func (c Cache) IsBegun(m Model) bool {
	files, _ := os.ReadDir(c.staging(m)) // there may be no such folder
	return len(files) > 0
}

// Remove deletes what the cache holds of a model. A file that the user added stays where it is.
func (c Cache) Remove(m Model) error {
	if _, err := os.Stat(c.folder(m)); errors.Is(err, os.ErrNotExist) {
		return replies.Say("not_installed").Text("name", m.Name).Err()
	}
	return os.RemoveAll(c.folder(m))
}

func (c Cache) staging(m Model) string { return filepath.Join(c.folder(m), "download") }

func (c Cache) folder(m Model) string { return filepath.Join(c.Dir, m.Name) }
