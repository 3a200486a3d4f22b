package files

import (
	"crypto/rand"
	"fmt"
	"os"
	"testing"

	"jarvis/act"
	"jarvis/internal/base/store"
)

func TestAMoveRenamesOrPutsIntoAFolderAndIsUndone(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("a.txt", "a")
	h.Put("docs/other.txt", "")
	for to, want := range map[string]string{"b.txt": "b.txt", "docs": "docs/a.txt", "new/": "new/a.txt"} {
		h.Call("move_file", "from", "a.txt", "to", to).Gives(local("Moved ~/a.txt to ~/" + want + "."))
		h.Holds(want, "a")
		h.Lacks("a.txt")
		h.Call("undo").Succeeds().Says("Undid moving a.txt.", "Wapas le liya: a.txt move karna.")
		h.Holds("a.txt", "a")
		h.Lacks(want)
	}
}

func TestAMoveReplacesNothingAndMakesNoProgram(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("a.txt", "a")
	h.Put("b.txt", "b")
	h.Call("move_file", "from", "a.txt", "to", "b.txt").Fails("exists already, and a move replaces nothing")
	h.Call("move_file", "from", "a.txt", "to", "a.EXE").IsRefused("runs as a program")
	h.Call("move_file", "from", "none.txt", "to", "c.txt").Fails("does not exist")
	h.Call("move_file", "from", "~", "to", "inner").IsRefused("a whole allowed folder")

	h.Caller.Tainted = true
	h.Meanwhile = func() { h.Put("c.txt", "c") }
	h.Allow("move_file", "from", "a.txt", "to", "c.txt").Fails("exists already")
	h.Holds("a.txt", "a")
	h.Holds("c.txt", "c")
	h.Call("undo").Fails("nothing to undo")
}

func TestUndoWaitsForAFileThatIsInTheWay(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("a.txt", "a")
	h.Call("move_file", "from", "a.txt", "to", "b.txt").Succeeds()
	h.Put("a.txt", "in the way")
	h.Call("undo").Fails(local("there is another ~/a.txt now"))
	h.Holds("a.txt", "in the way")
	os.Remove(h.Path("a.txt"))
	h.Call("undo").Succeeds()
	h.Holds("a.txt", "a")
}

func TestAMoveWhoseFileIsGoneLeavesTheJournal(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("a.txt", "a")
	h.Call("move_file", "from", "a.txt", "to", "b.txt").Succeeds()
	os.Remove(h.Path("b.txt"))
	h.Call("undo").Fails().Says(
		"Could not undo moving a.txt: it is no longer where it was put, so it cannot be brought back.",
		"A.txt move karna wapas nahi ho paaya: jahan rakha tha wahan ab nahi hai, isliye yeh ab wapas nahi aa sakta.")
	h.Call("undo").Fails("nothing to undo")
}

func TestTheJournalsStoredFormIsStillUndone(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("bin/a.txt", "new")
	h.Put("bin/a.note", "")
	a, b := h.Path("a.txt"), h.Path("b.txt")
	const sumOfNew = "EVB6Di9eadXfpApiob17buV+a82FxnybhDGzb/8hxDc="
	changes := []store.Change{
		{Kind: "write", Details: fmt.Appendf(nil, `{"path":%q,"existed":true,"after":%q}`, a, sumOfNew), Content: []byte("old")},
		{Kind: "move", Details: fmt.Appendf(nil, `{"from":%q,"to":%q}`, a, b)},
		{Kind: "trash", Details: fmt.Appendf(nil, `{"original":%q,"file":%q,"note":%q}`, b, h.Path("bin/a.txt"), h.Path("bin/a.note"))},
	}
	for _, change := range changes {
		h.Journal.AddChange(t.Context(), change)
	}
	for range changes {
		h.Call("undo").Succeeds()
	}
	h.Holds("a.txt", "old")
	h.Lacks("bin/a.note")
}

func TestAMoveToAMissingFolderOffersToMakeIt(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("Downloads/bill.pdf", "bill")
	for _, folder := range []string{"Downloads/Invoices", "Tax 2026.03", "Dr. Rao"} {
		h.Call("move_file", "from", "Downloads/bill.pdf", "to", folder).IsDeclined(local("There is no folder ~/" + folder + ". Make it"))
	}
	h.Allow("move_file", "from", "Downloads/bill.pdf", "to", "Downloads/Invoices").Succeeds().
		Says("Moved bill.pdf to Invoices.", "bill.pdf ko Invoices mein move kar diya.")
	h.Holds("Downloads/Invoices/bill.pdf", "bill")
	h.Call("undo").Succeeds()
	h.Lacks("Downloads/Invoices")
	h.Call("move_file", "from", "Downloads/bill.pdf", "to", "Downloads/bill").Succeeds().
		Says("Renamed bill.pdf to bill.", "bill.pdf ka naam bill kar diya.")
}

func TestTheModelAsksBeforeItMovesAFolder(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("Downloads/a.pdf", "a")
	h.Put("Documents/b.txt", "b")
	h.Caller.Model = true
	h.Call("move_file", "from", "Downloads", "to", "Documents").IsDeclined("the whole folder")
	h.Holds("Downloads/a.pdf", "a")
	h.Allow("move_file", "from", "Downloads", "to", "Documents").Succeeds().
		Says("Moved the whole folder Downloads to Documents.", "Poora Downloads folder Documents mein move kar diya.")
}

func TestTheDraftThatACrashLeavesIsRemovedAtTheNextStart(t *testing.T) {
	t.Parallel()
	h := newHomeWithUndo(t)
	h.Put("notes/a.txt", "old")
	h.Allow("write_file", "path", "notes/a.txt", "content", "new").Succeeds()
	draft := "notes/" + draftPrefix + rand.Text()
	h.Put(draft, "half")
	h.Put("notes/.jarvis-notes", "mine")
	gate := act.NewGate(h.Tools...)
	gate.Journal = h.Journal
	gate.Recover(t.Context())
	h.Lacks(draft)
	h.Holds("notes/.jarvis-notes", "mine")
}
