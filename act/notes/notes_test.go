package notes

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"jarvis/internal/testbed/kittest"
)

const shopping = "Documents/Jarvis/Shopping.md"

func TestAListIsAChecklistThatCanBeUndone(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Call("add_to_list", "items", "milk").Fails("which list")
	h.CallJSON("add_to_list", `{"list":"shopping","items":["milk","eggs"]}`).
		Says("Added milk and eggs to Shopping.", "Shopping mein milk aur eggs jod diya.")
	h.Call("add_to_list", "list", "my grocery list", "items", "Egg").Succeeds("already has")
	h.Call("add_to_list", "items", "oat milk").Succeeds()
	h.Holds(shopping, "# Shopping\n\n- [ ] milk\n- [ ] eggs\n- [ ] oat milk\n")
	h.Call("read_list", "item", "eggs").Succeeds("Yes").IsOutside(true)
	h.Call("remove_from_list", "item", "the milk").Succeeds("Took milk off")
	h.Call("remove_from_list", "item", "the last item").Succeeds("Took oat milk off")
	h.Call("remove_from_list", "item", "tea").Fails("not on the list")
	h.Call("remove_from_list", "item", "everything").IsDeclined()
	if runtime.GOOS != "windows" { // Wine has no Recycle Bin
		h.Call("remove_from_list", "list", "shopping").IsDeclined()
	}
	h.Call("undo").Succeeds()
	h.Call("read_list").Gives("Shopping has eggs and oat milk.")
	h.Call("read_list", "list", "शॉपिंग").Succeeds("eggs")
	h.Call("read_list", "list", "party").Fails("no list called party")
}

func TestAListIsKeptAsItsOwnerWroteIt(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ before, after string }{
		"stars and CRLF": {"Things to buy\r\n\r\n* tea\r\n* jam\r\n", "Things to buy\r\n\r\n* jam\r\n* rice\r\n"},
		"a mark, no end": {"\ufeff- [ ] tea\n- [ ] jam", "\ufeff- [ ] jam\n- [ ] rice\n"},
		"ticked":         {"- [x] Rice\n- [ ] tea\n- [ ] jam\n", "- [ ] Rice\n- [ ] jam\n"},
		"front matter": {
			"---\ntags:\n  - home\n---\n# Food\n- tea\n- jam\n\nAsk Mum.\n", "---\ntags:\n  - home\n---\n# Food\n- jam\n- rice\n\nAsk Mum.\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, file := kittest.New(t), "Documents/Jarvis/Groceries list.md"
			h.Put(file, c.before)
			h.Call("read_list", "list", "shopping").Gives("Groceries has tea and jam.")
			h.Call("remove_from_list", "list", "shopping", "item", "tea").Succeeds()
			h.Call("add_to_list", "list", "shopping", "items", "rice").Succeeds()
			h.Holds(file, c.after)
		})
	}
}

func TestWhatFitsSeveralItemsIsAskedAbout(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Put(shopping, "- oat milk\n- goat milk\n")
	if got := h.Call("remove_from_list", "item", "milk").Fails("oat milk on Shopping or goat milk"); len(got.Choices()) != 2 {
		t.Errorf("the choices are %v", got.Choices())
	}
}

func TestANameStaysInTheFolder(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Call("add_to_list", "list", "../../.ssh/x", "items", "a").Succeeds()
	if entries, _ := os.ReadDir(h.Dir); len(entries) != 1 {
		t.Errorf("the home folder has %v", entries)
	}
}

func TestNotesAreFoundByTheirWordsAlsoAfterAnEditByHand(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Call("find_notes").Gives("You have no notes yet.")
	h.Call("take_note", "text", "the boiler code is 4417").Succeeds()
	h.Call("take_note", "text", "the boiler code is 4417").Succeeds()
	h.Call("undo").Succeeds()
	h.Put("Documents/Jarvis/House/Diary.md", "# May\n"+strings.Repeat("It rained.\n", 50)+"- The café's plumbers come on Fridays\n")
	if got := h.Call("find_notes", "query", "the boilers?").Succeeds("4417").Omits("rained"); strings.Contains(got.Text, "\n") {
		t.Errorf("the undone note is in %q", got.Text)
	}
	h.Call("find_notes", "query", `cafe plumber" OR *`).Succeeds("Fridays").Omits("rained")
	h.Call("find_notes", "query", "giraffes").Succeeds("no note about giraffes")
	h.Call("take_note", "text", "my password is hunter2").IsRefused()
}
