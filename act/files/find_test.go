package files

import (
	"fmt"
	"testing"

	"jarvis/internal/testbed/tooltest"
)

func TestFilesAreFoundByTheirWordsInAnyOrder(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for _, name := range []string{"work/2026/Tax Return.ods", "tax.txt", ".ssh/tax return", "tax return.pem", "node_modules/tax-return"} {
		h.Put(name, "")
	}
	h.Call("find_files", "name", "return_tax").Gives(local("~/work/2026/Tax Return.ods")).IsOutside(true).
		Says("I found Tax Return.ods.", "Mujhe yeh mila: Tax Return.ods.")
	h.Call("find_files", "name", "TAX").Gives(local("~/tax.txt\n~/work/2026/Tax Return.ods"))
	h.Call("find_files", "name", "rent").Succeeds().IsOutside(false).
		Says(`No file's name has "rent" in it.`, `Kisi file ke naam mein "rent" nahi hai.`)
}

func TestAnAccentMatchesHoweverItIsComposed(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Put("cafe\u0301.txt", "")
	h.Call("find_files", "name", "caf\u00e9").Succeeds("cafe\u0301.txt")
}

func TestTheFoldersOfTheSettingsAreSearchedToo(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	disk := tooltest.NewFolder(t)
	disk.Put("holiday.jpg", "")
	h.policy.Folders = []string{disk.Dir}
	h.Call("find_files", "name", "holiday").Gives(disk.Path("holiday.jpg"))
}

func TestASearchThatFindsTooMuchSaysThatItStopped(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for n := range maxFound + 1 {
		h.Put(fmt.Sprintf("bill-%02d.pdf", n), "")
	}
	h.Call("find_files", "name", "*.PDF").Succeeds("bill-00.pdf", "bill-19.pdf\n[the search stopped early").Omits("bill-20")
	h.Call("find_files", "name", "bill-0?.pdf").Succeeds("bill-09.pdf").Omits("stopped")
}
