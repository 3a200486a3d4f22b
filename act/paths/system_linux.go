package paths

import (
	"path/filepath"
	"strings"
)

func systemFolders() []string {
	return strings.Fields("/bin /boot /dev /etc /lib /lib32 /lib64 /proc /run/user /sbin /snap /sys /usr /var/lib /var/log /var/spool")
}

func checkSpelling(string) error { return nil }

func asOpened(path string) string { return path }

func finalPath(path string) (string, error) { return filepath.EvalSymlinks(path) }
