package paths

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/windows"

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
		return act.Deny(replies.Say("refused.device").Text("path", path))
	}
	return nil
}

// asOpened drops the dots and spaces that Windows ignores at the end of a name.
func asOpened(path string) string {
	names := strings.Split(path, `\`)
	for i, name := range names {
		names[i] = strings.TrimRight(name, ". ")
	}
	return filepath.Clean(strings.Join(names, `\`))
}

// finalPath asks Windows itself, since EvalSymlinks leaves junctions and substituted drives as they are.
func finalPath(path string) (string, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return "", err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, 0, shared, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return "", err
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // a valid handle
	final := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(handle, &final[0], windows.MAX_LONG_PATH, 0); err == nil {
		path = strings.NewReplacer(`\\?\UNC`, `\`, `\\?\`, "").Replace(windows.UTF16ToString(final))
	}
	return filepath.EvalSymlinks(path)
}
