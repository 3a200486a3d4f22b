package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestFilesAreFoundAsPeopleNameThem(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for i, name := range []string{
		"Documents/Work/Asha CV 2027.pdf", "Documents/Work/report.pdf", "Documents/old-report.pdf", "Downloads/ticket.pdf", "Downloads/cat.jpg",
		"Downloads/film.mp4.part", "a/plan.txt", "b/plan.txt",
	} {
		h.Put(name, "x")
		os.Chtimes(h.Path(name), time.Time{}, time.Now().Add(time.Duration(i-10)*time.Hour))
	}
	for said, want := range map[string]string{
		"Downloads": "Downloads", "my resume": "Asha CV 2027.pdf", "report.pdf": "report.pdf", "the latest download": "cat.jpg",
		"the last pdf in downloads": "ticket.pdf", "my report": "report.pdf", "the ticket from downloads": "ticket.pdf",
	} {
		h.opened = []string{"nothing"}
		if h.Call("open_file", "path", said); filepath.Base(h.opened[len(h.opened)-1]) != want {
			t.Errorf("%q opens %q", said, h.opened)
		}
	}
	h.Call("trash_file", "path", "plan.txt").Fails("plan.txt in b or plan.txt in a")
	h.Call("open_file", "path", "port.pdf").Fails("does not exist")
}

func TestAFolderAndACopyCanBeUndoneUnlessTheyHaveBeenUsed(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("Work/a.txt", "text")
	h.Call("make_folder", "path", "Taxes").Succeeds()
	h.Call("make_folder", "path", "Taxes").Fails("exists")
	h.Call("copy_file", "from", "a.txt", "to", "Taxes").Succeeds()
	h.Call("copy_file", "from", "Work/a.txt", "to", "Taxes").Fails("exists")
	h.Holds("Taxes/a.txt", "text")
	h.Call("undo").Succeeds()
	h.Allow("undo").Succeeds()
	h.Lacks("Taxes")
	h.Call("copy_file", "from", "a.txt", "to", "b.txt").Succeeds()
	os.Chtimes(h.Path("b.txt"), time.Time{}, time.Now().Add(time.Hour))
	h.Call("undo").Fails("changed since")
	h.Call("copy_file", "from", "a.txt", "to", "a.exe").IsRefused()
}

func TestManyFilesMoveAfterOneQuestionAndComeBackAsOne(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	for _, name := range strings.Fields("Downloads/a.pdf Downloads/b.PDF Downloads/c.jpg Downloads/d.xyz Downloads/e.pdf Documents/e.pdf") {
		h.Put(name, name)
	}
	moving := []string{"folder", "my downloads", "kind", "PDFs", "to", "Documents"}
	h.Call("move_files", moving...).IsDeclined("these 2 files").Shows(local("a.pdf → ~/Documents\nb.PDF → ~/Documents"))
	h.Allow("move_files", moving...).Succeeds("Moved 2 files", "left e.pdf")
	h.Holds("Documents/e.pdf", "Documents/e.pdf")
	h.Call("undo").Succeeds()
	h.Allow("move_files", "folder", "Downloads").Succeeds("Moved 4 files")
	h.Holds("Downloads/Pictures/c.jpg", "Downloads/c.jpg")
	h.Holds("Downloads/d.xyz", "Downloads/d.xyz")
	h.Call("undo").Succeeds()
	h.Holds("Downloads/b.PDF", "Downloads/b.PDF")
	h.Lacks("Downloads/Documents")
}
