package engines

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	library = regexp.MustCompile(`\.(dll|so(\.\d+)*)$`)
	licence = regexp.MustCompile(`(?i)^(licen[cs]e|copying|copyright|notice|third.?party.?notices)([-.]\w+)*$`)
)

// IsLicence reports whether a file's name is that of a licence.
func IsLicence(name string) bool { return licence.MatchString(name) && path.Ext(name) != ".go" }

// Export copies what a package needs: no headers, and no programs but those that Jarvis runs.
func (e Engines) Export(dir string) error {
	if e.Route == ForTests {
		return errors.New("engines that are for tests never go into a package")
	}
	needed := func(file string, name string) bool {
		full := filepath.Join(e.Dir, file)
		return slices.Contains([]string{e.Llama, e.Silero, e.Espeak}, full) || strings.HasPrefix(file, "licences/") || IsLicence(name) ||
			strings.Contains(file, "espeak-ng-data/") || (library.MatchString(name) && !strings.Contains(file, "/gconv/"))
	}
	err := fs.WalkDir(os.DirFS(e.Dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !needed(file, entry.Name()) {
			return err
		}
		return copyFile(filepath.Join(e.Dir, file), filepath.Join(dir, file))
	})
	e.Headers = ""
	for _, p := range e.paths() {
		*p = filepath.ToSlash(strings.TrimPrefix(*p, e.Dir+string(filepath.Separator)))
	}
	return errors.Join(err, e.save(dir))
}

// copyFile keeps a link a link.
func copyFile(from, to string) error {
	info, err := os.Lstat(from)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755)); err != nil {
		return err
	}
	if target, err := os.Readlink(from); err == nil {
		return os.Symlink(target, to)
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, info.Mode().Perm())
}
