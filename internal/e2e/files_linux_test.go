package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"jarvis/internal/base/event"
)

// atHome is a Jarvis with no desktop, whose user has an empty home folder.
type atHome struct {
	*jarvis
	dir string
}

func newHome(t testing.TB, settings string) atHome {
	h := atHome{newJarvis(t, settings).headless(), t.TempDir()}
	h.env = append(h.env, "HOME="+h.dir)
	return h
}

func (h atHome) put(name, content string) {
	os.MkdirAll(filepath.Dir(filepath.Join(h.dir, name)), 0o755)
	os.WriteFile(filepath.Join(h.dir, name), []byte(content), 0o640)
}

const absent = "(no file)"

func (h atHome) holds(name, want string) {
	h.t.Helper()
	data, err := os.ReadFile(filepath.Join(h.dir, name))
	if err != nil {
		data = []byte(absent)
	}
	if string(data) != want {
		h.t.Errorf("%s holds %q, want %q", name, data, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	h := newHome(t, "")
	const text = "नमस्ते café\r\nline two\r\n"
	wide := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return encoded
		}
	}
	for _, save := range []func(string) string{
		func(s string) string { return strings.ReplaceAll(s, "\r", "") }, func(s string) string { return "\ufeff" + s }, wide(unicode.LittleEndian), wide(unicode.BigEndian),
	} {
		h.put("मेरी फ़ाइलें/my notes.txt", save(text))
		if got := h.do(event.OK, "read_file", params("path", "~/मेरी फ़ाइलें/my notes.txt")); got != "नमस्ते café\nline two\n" {
			t.Errorf("read %q", got)
		}
		h.do(event.OK, "--yes", "edit_file", params("path", "मेरी फ़ाइलें/my notes.txt", "old", "café\nline", "new", "chai\nrow"))
		h.holds("मेरी फ़ाइलें/my notes.txt", save("नमस्ते chai\r\nrow two\r\n"))
	}
	h.put("a.png", "\x89PNG\x00\x00")
	h.put("big.txt", strings.Repeat("x", 1<<20+1))
	syscall.Mkfifo(h.dir+"/pipe", 0o600)
	for path, want := range map[string]string{"a.png": "binary", "big.txt": "limit is 1 MB", "pipe": "pipe", "nothing": "~/nothing does not exist", "~": "a folder"} {
		contains(t, h.do(event.Failed, "read_file", params("path", path)), want)
	}
	h.put("backup.txt", "-----BEGIN OPENSSH PRIVATE KEY-----")
	for _, path := range []string{"backup.txt", "~/.ssh/id_rsa", "/etc/passwd", "../x", h.home + "/config.toml"} {
		h.do(event.Denied, "--yes", "read_file", params("path", path))
	}
}

func TestListingAndFinding(t *testing.T) {
	h := newHome(t, "")
	h.put(".config/user-dirs.dirs", `XDG_DOWNLOAD_DIR="$HOME/डाउनलोड"`)
	for n := range 60 {
		h.put(fmt.Sprintf("डाउनलोड/bill-%02d.pdf", n), "")
	}
	h.put("work/2026/Tax Return.ods", "")
	h.put(".ssh/tax return", "")
	first := h.do(event.OK, "list_directory", params("path", "my Downloads folder"))
	if contains(t, first, "bill-49.pdf", "ask for page 2"); strings.Contains(first, "bill-50") {
		t.Errorf("the first page is %s", first)
	}
	contains(t, h.do(event.OK, "list_directory", `{"path":"downloads","page":2}`), "bill-50.pdf\n")
	if got := h.do(event.OK, "find_files", params("name", "return_tax")); got != "~/work/2026/Tax Return.ods" {
		t.Errorf("found %q", got)
	}
	contains(t, h.do(event.OK, "find_files", params("name", "*.PDF")), "bill-00.pdf", "there may be more")
}

// Each command here is a process of its own, so every undo comes after a restart.
func TestL8OverwritingAsksAndUndoBringsEverythingBack(t *testing.T) {
	h := newHome(t, "")
	const original = "\x00\xffbytes\r\n"
	h.put("a.dat", original)
	h.do(event.Denied, "write_file", params("path", "a.dat", "content", "new"))
	h.do(event.Denied, "trash_file", params("path", "a.dat"))
	h.holds("a.dat", original)

	h.do(event.OK, "create_file", params("file_path", "docs/b.txt", "content", "b"))
	h.do(event.OK, "--yes", "write_file", params("path", "a.dat", "content", "new"))
	contains(t, h.do(event.Failed, "move_file", params("from", "a.dat", "to", "docs/b.txt")), "exists already")
	h.do(event.Denied, "--yes", "move_file", params("from", "a.dat", "to", "a.EXE"))
	h.do(event.OK, "move_file", params("from", "a.dat", "to", "docs"))
	h.do(event.OK, "--yes", "trash_file", params("path", "docs"))
	h.holds(".local/share/Trash/files/docs/a.dat", "new")

	h.must("ask", "--quiet", "Undo that.")
	h.holds("docs/a.dat", "new")
	h.holds(".local/share/Trash/info/docs.trashinfo", absent)
	h.put("a.dat", "in the way")
	contains(t, h.run("undo").err, "another ~/a.dat")
	os.Remove(h.dir + "/a.dat")
	h.must("undo")
	h.put("a.dat", "changed since")
	contains(t, h.do(event.Failed, "undo"), "has changed since")
	h.holds("a.dat", "changed since")
	h.put("a.dat", "new")
	h.must("undo")
	h.holds("a.dat", original)
	if info, _ := os.Stat(h.dir + "/a.dat"); info.Mode().Perm() != 0o640 {
		t.Errorf("its mode became %v", info.Mode())
	}
	h.must("undo")
	h.holds("docs/b.txt", absent)
	contains(t, h.run("undo").err, "nothing to undo")
}
