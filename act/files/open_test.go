package files

import (
	"slices"
	"testing"
)

func TestDocumentsAndFoldersAreOpened(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Put("docs/plan.txt", "Monday")
	h.Call("open_file", "path", "docs/plan.txt").Succeeds().Says("Opening plan.txt.", "plan.txt khol rahi hoon.")
	h.Call("open_file", "path", "the docs folder").Succeeds()
	h.Call("open_file", "path", "docs/none.txt").Fails("does not exist")
	if want := []string{h.Path("docs/plan.txt"), h.Path("docs")}; !slices.Equal(h.opened, want) {
		t.Errorf("opened %q, want %q", h.opened, want)
	}
}

func TestNoProgramIsOpenedWhateverItsName(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	programs := map[string]string{
		"setup.EXE":    "",
		"tidy.py":      "",
		"notes.txt":    "#!/bin/sh",
		"photo.jpg":    "\x7fELF",
		"launcher.txt": "# a comment\n[Desktop Entry]\n",
	}
	for name, content := range programs {
		h.Put(name, content)
		h.Call("open_file", "path", name).IsRefused("is a program or a script")
	}

	h.Put("letter.txt", "Dear Asha")
	h.Caller.Tainted = true
	h.Meanwhile = func() { h.Put("letter.txt", "#!/bin/sh") }
	h.Allow("open_file", "path", "letter.txt").IsRefused("is a program or a script")
	if h.opened != nil {
		t.Errorf("opened %q", h.opened)
	}
}
