package paths

import "strings"

func systemFolders() []string {
	return strings.Fields("/bin /boot /dev /etc /lib /lib32 /lib64 /proc /run/user /sbin /snap /sys /usr /var/lib /var/log /var/spool")
}

func checkSpelling(string) error { return nil }
