package paths

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/act"
)

func systemFolders() []string {
	folders := []string{os.Getenv("SystemRoot"), os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("ProgramData")}
	return slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
}

// checkSpelling refuses, before anything looks at the path, the forms that reach past a file's name: streams, devices
// and other machines. Merely asking about \\host\share would send that host the user's credentials.
func checkSpelling(path string) error {
	rest := strings.TrimPrefix(path, filepath.VolumeName(path))
	if strings.HasPrefix(path, `\\`) || (len(rest) > 1 && !filepath.IsLocal(rest[1:])) {
		return act.Refuse("%s names a stream, a device or another machine", path)
	}
	return nil
}
