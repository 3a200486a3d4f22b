package files

import (
	"fmt"
	"testing"
)

func TestAFolderIsListedByNameWithHiddenThingsLast(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Call("list_directory", "path", "~").Succeeds().Says("The folder is empty.", "Folder khaali hai.").IsOutside(false)
	h.Put("Cat.txt", "")
	h.Call("list_directory", "path", "~").Says("It holds 1 item: Cat.txt.", "Isme 1 cheez hai: Cat.txt.")
	h.Put(".hidden", "")
	h.Put("bills/may.pdf", "")
	h.Call("list_directory", "path", "~").Gives("bills/\nCat.txt\n.hidden").IsOutside(true).
		Says("It holds 3 items: bills, Cat.txt and .hidden.", "Isme 3 cheezein hain: bills, Cat.txt aur .hidden.")
	h.Call("list_directory", "path", "Cat.txt").Fails("is a file, not a folder")
}

func TestALongListingComesInPages(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.policy.Named = map[string]string{"downloads": h.Path("डाउनलोड")}
	for n := range 60 {
		h.Put(fmt.Sprintf("डाउनलोड/bill-%02d.pdf", n), "")
	}
	first := h.Call("list_directory", "path", "my Downloads folder").
		Succeeds("bill-49.pdf\n[page 1 of 2, 60 in all; ask for page 2 to go on]").Omits("bill-50")
	last := h.CallJSON("list_directory", `{"path":"downloads","page":2}`).Succeeds("bill-50.pdf\n", "bill-59.pdf").Omits("page")
	if !first.More || last.More {
		t.Errorf("more follows the first page: %v, and the last: %v", first.More, last.More)
	}
	h.CallJSON("list_directory", `{"path":"downloads","page":3}`).Fails("there is no page 3; the last is 2")
}
