package files

import (
	"os"
	"strings"
	"testing"
)

func TestANewFileNeedsNoQuestionAndUndoRemovesIt(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Call("create_file", "file_path", "docs/b.txt", "content", "bee").
		Gives(local("Wrote 3 bytes to ~/docs/b.txt.")).Says("Saved b.txt.", "b.txt save kar diya.")
	h.Holds("docs/b.txt", "bee")
	h.Call("undo").Succeeds().Says("Undid writing b.txt.", "Wapas le liya: b.txt save karna.")
	h.Lacks("docs/b.txt")
	h.Call("undo").Fails("nothing to undo")
}

func TestOverwritingAsksAndUndoRestoresTheBytes(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	for _, original := range []string{"\x00\xffbytes\r\n", ""} {
		h.Put("a.dat", original)
		h.Call("write_file", "path", "a.dat", "content", "new").IsDeclined().
			Asks(local("Overwrite ~/a.dat?"), local("~/a.dat ko overwrite kar doon?"))
		h.Holds("a.dat", original)
		h.Allow("write_file", "path", "a.dat", "content", "new").Succeeds()
		h.Holds("a.dat", "new")
		h.Call("undo").Succeeds()
		h.Holds("a.dat", original)
	}
}

func TestUndoLeavesAFileThatHasChangedSinceAndCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("a.txt", "first")
	h.Allow("write_file", "path", "a.txt", "content", "second").Succeeds()
	h.Put("a.txt", "third")
	h.Call("undo").Fails("has changed since")
	h.Holds("a.txt", "third")
	os.Remove(h.Path("a.txt"))
	h.Call("undo").Succeeds()
	h.Holds("a.txt", "first")
}

func TestAFileThatChangesDuringTheQuestionIsLeftAlone(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("a.txt", "first")
	h.Meanwhile = func() { h.Put("a.txt", "the user's") }
	h.Allow("write_file", "path", "a.txt", "content", "new").Fails("changed while the question was open")
	h.Holds("a.txt", "the user's")

	h.Caller.Tainted = true
	h.Meanwhile = func() { h.Put("b.txt", "") }
	h.Allow("write_file", "path", "b.txt", "content", "new").Fails("changed while the question was open")
	h.Holds("b.txt", "")
	h.Call("undo").Fails("nothing to undo")
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("a.txt", "kept")
	os.Chmod(h.Path("a.txt"), 0o444)
	h.Allow("write_file", "path", "a.txt", "content", "new").Fails("is read-only")
	h.Holds("a.txt", "kept")
}

func TestOnlyTheModelIsHeldToASizeAndToNoPasswords(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	long := strings.Repeat("x", modelsLimit+1)
	const secret = "my password is hunter2"
	h.Call("write_file", "path", "long.txt", "content", long).Succeeds()
	h.Call("write_file", "path", "secret.txt", "content", secret).Succeeds()

	h.Caller.Model = true
	h.Call("write_file", "path", "a.txt", "content", long).IsRefused("that is 101 bytes, and the model may write 100 at once")
	h.Call("write_file", "path", "a.txt", "content", secret).IsRefused("looks like a password")
	h.Call("edit_file", "path", "long.txt", "old", long, "new", secret).IsRefused("looks like a password")
}

func TestProgramsAndStartUpFilesAreNotWritten(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Call("write_file", "path", "run.bat", "content", "").IsRefused("runs as a program")
	h.Call("write_file", "path", ".bashrc", "content", "").IsRefused("runs by itself")
}

func TestAnEditNeedsItsOldTextExactlyOnce(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	const plan = "Monday: write\nTuesday: rest\nWednesday: write\n"
	h.Put("plan.txt", plan)
	h.Call("edit_file", "path", "plan.txt", "old", "swim", "new", "run").Fails("the old text is not in")
	h.Call("edit_file", "path", "plan.txt", "old", "write", "new", "run").Fails("2 times")
	h.Allow("edit_file", "path", "plan.txt", "old", "rest", "new", "run").Succeeds().
		Asks(local("Edit ~/plan.txt?"), local("~/plan.txt edit kar doon?")).
		Shows("@@ line 1\n Monday: write\n-Tuesday: rest\n+Tuesday: run\n Wednesday: write")
	h.Holds("plan.txt", "Monday: write\nTuesday: run\nWednesday: write\n")
	h.Call("undo").Succeeds()
	h.Holds("plan.txt", plan)
}

func TestOneYesCoversTheModelsEditsInAFolderButNotAtHome(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	for _, name := range []string{"project/a.txt", "project/b.txt", "other/c.txt", "d.txt"} {
		h.Put(name, "1")
	}
	h.Caller.Model = true
	h.Allow("edit_file", "path", "project/a.txt", "old", "1", "new", "2").Succeeds().
		Shows("@@ line 1\n-1\n+2\n\nA yes also covers further edits in " + h.Path("project") + " for this request.")
	h.Call("write_file", "path", "project/b.txt", "content", "2").Succeeds()
	h.Call("edit_file", "path", "other/c.txt", "old", "1", "new", "2").IsDeclined()

	h.Allow("edit_file", "path", "d.txt", "old", "1", "new", "2").Succeeds()
	h.Call("edit_file", "path", "d.txt", "old", "2", "new", "3").IsDeclined()
}

func TestAppendingKeepsAFileAsItWasSaved(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("list.txt", "\ufeffrice\r\nsoap")
	h.CallJSON("write_file", `{"path":"list.txt","content":"tea","append":true}`).Succeeds()
	h.Holds("list.txt", "\ufeffrice\r\nsoap\r\ntea\r\n")
	h.Call("undo").Succeeds()
	h.Holds("list.txt", "\ufeffrice\r\nsoap")
}
