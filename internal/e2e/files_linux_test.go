package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"jarvis/internal/base/event"
)

func TestFilesAreReadAndEditedAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	const text = "नमस्ते café\r\nline two\r\n"
	wide := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return encoded
		}
	}
	for _, save := range []func(string) string{
		func(s string) string { return strings.ReplaceAll(s, "\r", "") },
		func(s string) string { return "\ufeff" + s },
		wide(unicode.LittleEndian),
		wide(unicode.BigEndian),
	} {
		j.put("मेरी फ़ाइलें/my notes.txt", save(text))
		if got := j.do(event.OK, "read_file", params("path", "~/मेरी फ़ाइलें/my notes.txt")); got != "नमस्ते café\nline two\n" {
			t.Errorf("read %q", got)
		}
		j.do(event.OK, "--yes", "edit_file", params("path", "मेरी फ़ाइलें/my notes.txt", "old", "café\nline", "new", "chai\nrow"))
		j.holds("मेरी फ़ाइलें/my notes.txt", save("नमस्ते chai\r\nrow two\r\n"))
	}
	j.put("a.png", "\x89PNG\x00\x00")
	j.put("big.txt", strings.Repeat("x", 1<<20+1))
	syscall.Mkfifo(j.file("pipe"), 0o600)
	for path, want := range map[string]string{
		"a.png": "binary", "big.txt": "limit is 1 MB", "pipe": "pipe", "nothing": "~/nothing does not exist", "~": "a folder",
	} {
		contains(t, j.do(event.Failed, "read_file", params("path", path)), want)
	}
	j.put("backup.txt", "-----BEGIN OPENSSH PRIVATE KEY-----")
	for _, path := range []string{"backup.txt", "~/.ssh/id_rsa", "/etc/passwd", "../x", j.home + "/config.toml"} {
		j.do(event.Denied, "--yes", "read_file", params("path", path))
	}
}

func TestALongFolderIsListedByPagesAndFilesAreFoundByName(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	j.put(".config/user-dirs.dirs", `XDG_DOWNLOAD_DIR="$HOME/डाउनलोड"`)
	for n := range 60 {
		j.put(fmt.Sprintf("डाउनलोड/bill-%02d.pdf", n), "")
	}
	j.put("work/2026/Tax Return.ods", "")
	j.put(".ssh/tax return", "")
	first := j.do(event.OK, "list_directory", params("path", "my Downloads folder"))
	contains(t, first, "bill-49.pdf", "ask for page 2")
	if strings.Contains(first, "bill-50") {
		t.Errorf("the first page is %s", first)
	}
	contains(t, j.do(event.OK, "list_directory", `{"path":"downloads","page":2}`), "bill-50.pdf\n")
	if got := j.do(event.OK, "find_files", params("name", "return_tax")); got != "~/work/2026/Tax Return.ods" {
		t.Errorf("found %q", got)
	}
	contains(t, j.do(event.OK, "find_files", params("name", "*.PDF")), "bill-00.pdf", "there may be more")
}

// Each command here is a process of its own, so every undo comes after a restart.
func TestOverwritingAsksAndUndoBringsEverythingBack(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	const original = "\x00\xffbytes\r\n"
	j.put("a.dat", original)
	j.do(event.Denied, "write_file", params("path", "a.dat", "content", "new"))
	j.do(event.Denied, "trash_file", params("path", "a.dat"))
	j.holds("a.dat", original)

	j.do(event.OK, "create_file", params("file_path", "docs/b.txt", "content", "b"))
	j.do(event.OK, "--yes", "write_file", params("path", "a.dat", "content", "new"))
	contains(t, j.do(event.Failed, "move_file", params("from", "a.dat", "to", "docs/b.txt")), "exists already")
	j.do(event.Denied, "--yes", "move_file", params("from", "a.dat", "to", "a.EXE"))
	j.do(event.OK, "move_file", params("from", "a.dat", "to", "docs"))
	j.do(event.OK, "--yes", "trash_file", params("path", "docs"))
	j.holds(".local/share/Trash/files/docs/a.dat", "new")

	j.must("ask", "--quiet", "Undo that.")
	j.holds("docs/a.dat", "new")
	j.holds(".local/share/Trash/info/docs.trashinfo", absent)
	j.put("a.dat", "in the way")
	contains(t, j.run("undo").err, "another ~/a.dat")
	os.Remove(j.file("a.dat"))
	j.must("undo")
	j.put("a.dat", "changed since")
	contains(t, j.do(event.Failed, "undo"), "has changed since")
	j.holds("a.dat", "changed since")
	j.put("a.dat", "new")
	j.must("undo")
	j.holds("a.dat", original)
	if info, _ := os.Stat(j.file("a.dat")); info.Mode().Perm() != 0o640 {
		t.Errorf("its mode became %v", info.Mode())
	}
	j.must("undo")
	j.holds("docs/b.txt", absent)
	contains(t, j.run("undo").err, "nothing to undo")
}
