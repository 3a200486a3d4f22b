package e2e

import (
	"testing"

	"jarvis/internal/base/event"
)

func TestTheUsersFoldersAreKnownAndJarvissOwnIsRefused(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	j.put(".config/user-dirs.dirs", `XDG_DOWNLOAD_DIR="$HOME/डाउनलोड"`)
	j.put("डाउनलोड/bill.pdf", "")
	contains(t, j.do(event.OK, "list_directory", params("path", "my Downloads folder")), "bill.pdf")
	j.do(event.Denied, "--yes", "read_file", params("path", j.home+"/config.toml"))
}

// Each command here is a process of its own.
func TestChangesToFilesAreUndoneAfterARestart(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	const original = "\x00\xffbytes\r\n"
	j.put("a.dat", original)
	j.do(event.Denied, "write_file", params("path", "a.dat", "content", "new"))
	j.do(event.OK, "--yes", "write_file", params("path", "a.dat", "content", "new"))
	j.do(event.OK, "--yes", "trash_file", params("path", "a.dat"))
	j.holds("a.dat", absent)

	j.must("ask", "--quiet", "Undo that.")
	j.holds("a.dat", "new")
	j.must("undo")
	j.holds("a.dat", original)
	contains(t, j.run("undo").err, "nothing to undo")
}
