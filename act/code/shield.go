package code

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/act/code/sandbox"
	"jarvis/act/paths"
)

// maxShielded bounds the look through a granted folder.
const maxShielded = 200_000

// shield keeps a script from the secrets and sockets in its folder, and from changing what the user's other programs run.
func shield(job *sandbox.Job, dir string) error {
	seen := 0
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		seen++
		switch {
		case seen > maxShielded:
			return replies.Say("script.too_many_files").Text("folder", dir).Int("limit", maxShielded).Err()
		case err != nil || entry.Type()&fs.ModeSymlink != 0:
			return nil // what Jarvis cannot read, the script cannot either; a link leads only to what the sandbox has
		case paths.IsSecret(path) || entry.Type()&(fs.ModeSocket|fs.ModeNamedPipe) != 0:
			job.Hidden = append(job.Hidden, path)
		case isRunByOthers(path, entry):
			job.Frozen = append(job.Frozen, path)
		default:
			return nil
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
}

func isRunByOthers(path string, entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	if entry.IsDir() && slices.Contains(environmentNames, name) {
		_, isEnvironment := environmentIn(path)
		return isEnvironment
	}
	return name == ".git" || name == "node_modules"
}
