package files

import (
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"jarvis/internal/testbed/tooltest"
)

func TestMain(m *testing.M) {
	xdg.DataHome = os.DevNull // no trash can be made there, so no slip reaches the real one
	m.Run()
}

// newHomeWithTrash has its trash in data/Trash. That place is global, so a test that uses it is not parallel.
func newHomeWithTrash(t *testing.T) *home {
	h := newHomeWithUndo(t)
	before := xdg.DataHome
	t.Cleanup(func() { xdg.DataHome = before })
	xdg.DataHome = h.Path("data")
	return h
}

func TestTrashingAsksLeavesANoteAndIsUndone(t *testing.T) {
	h := newHomeWithTrash(t)
	h.Put("my docs/a.txt", "a")
	h.Call("trash_file", "path", "my docs/a.txt").IsDeclined().
		Asks("Move ~/my docs/a.txt to the trash?", "~/my docs/a.txt trash mein daal doon?")
	h.Holds("my docs/a.txt", "a")

	h.Call("trash_file", "path", "my docs").IsDeclined("the folder ~/my docs, with all that is in it")
	h.Allow("trash_file", "path", "my docs").Gives("Moved ~/my docs to the trash.").
		Says("my docs is in the trash.", "my docs ko trash mein daal diya.")
	h.Lacks("my docs")
	h.Holds("data/Trash/files/my docs/a.txt", "a")
	note, _ := os.ReadFile(h.Path("data/Trash/info/my docs.trashinfo"))
	if !strings.HasPrefix(string(note), "[Trash Info]\nPath="+h.Dir+"/my%20docs\nDeletionDate=") {
		t.Errorf("the note is %q", note)
	}

	h.Call("undo").Succeeds().Says("Undid trashing my docs.", "Wapas le liya: my docs trash mein daalna.")
	h.Holds("my docs/a.txt", "a")
	h.Lacks("data/Trash/info/my docs.trashinfo")
}

func TestTheTrashKeepsFilesOfOneNameApart(t *testing.T) {
	h := newHomeWithTrash(t)
	for _, content := range []string{"first", "second"} {
		h.Put("a.txt", content)
		h.Allow("trash_file", "path", "a.txt").Succeeds()
	}
	h.Holds("data/Trash/files/a.txt", "first")
	h.Holds("data/Trash/files/a.2.txt", "second")
	h.Call("undo").Succeeds()
	h.Holds("a.txt", "second")
}

func TestTheLongestNameFitsInTheTrash(t *testing.T) {
	h := newHomeWithTrash(t)
	name := strings.Repeat("n", 255)
	h.Put(name, "a")
	h.Allow("trash_file", "path", name).Succeeds()
	h.Call("undo").Succeeds()
	h.Holds(name, "a")
}

func TestALinkIsTrashedAsItself(t *testing.T) {
	h := newHomeWithTrash(t)
	h.Put("a.txt", "a")
	os.Symlink(h.Path("a.txt"), h.Path("link"))
	h.Allow("trash_file", "path", "link").Succeeds()
	h.Lacks("link")
	h.Holds("a.txt", "a")
}

func TestWithoutATrashTheFileStays(t *testing.T) {
	h := newHomeWithTrash(t)
	h.Put("data", "a file where the trash should be")
	h.Put("a.txt", "a")
	h.Allow("trash_file", "path", "a.txt").Fails("the trash cannot be used")
	h.Holds("a.txt", "a")
	h.Call("undo").Fails("nothing to undo")
}

func TestOverwritingAndItsUndoKeepThePermissions(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	const mode = 0o662 // which the usual umask would narrow
	h.Put("a.txt", "old")
	os.Chmod(h.Path("a.txt"), mode)
	check := func(after string) {
		info, _ := os.Stat(h.Path("a.txt"))
		if info.Mode().Perm() != mode {
			t.Errorf("after the %s its mode is %v", after, info.Mode())
		}
	}
	h.Allow("write_file", "path", "a.txt", "content", "new").Succeeds()
	check("write")
	h.Call("undo").Succeeds()
	check("undo")
	h.Call("list_directory", "path", "~").Gives("a.txt")
}

func TestAPipeIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	syscall.Mkfifo(h.Path("pipe"), 0o600)
	h.Call("read_file", "path", "pipe").Fails("is a pipe, a socket or a device")
}

func TestAFolderIsNotMovedIntoItself(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("docs/inner/a.txt", "a")
	h.Call("move_file", "from", "docs", "to", "docs/inner").Fails().
		Says("A folder cannot be moved into itself.", "Folder ko usi ke andar move nahi kar sakte.")
}

func TestAMoveToAnotherDiskKeepsTheFileWholeAndReplacesNothing(t *testing.T) {
	t.Parallel()
	from, to := tooltest.NewFolder(t), tooltest.NewFolder(t)
	from.Put("a.txt", "a")
	from.Put("folder/b.txt", "b")
	to.Put("taken.txt", "kept")
	modified := time.Date(2020, time.March, 4, 5, 6, 7, 0, time.UTC)
	os.Chtimes(from.Path("a.txt"), modified, modified)
	source, _ := os.OpenRoot(from.Dir)
	defer source.Close()
	target, _ := os.OpenRoot(to.Dir)
	defer target.Close()

	if copyAcross(source, "folder", target, "folder") == nil {
		t.Error("a folder was moved")
	}
	if copyAcross(source, "a.txt", target, "taken.txt") == nil {
		t.Error("a file was replaced")
	}
	to.Holds("taken.txt", "kept")

	if err := copyAcross(source, "a.txt", target, "a.txt"); err != nil {
		t.Fatal(err)
	}
	from.Lacks("a.txt")
	to.Holds("a.txt", "a")
	info, _ := target.Stat("a.txt")
	if !info.ModTime().Equal(modified) {
		t.Errorf("its time became %v", info.ModTime())
	}
}
