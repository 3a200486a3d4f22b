package index

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAnIndexFollowsItsFolderAndOutlastsDamage(t *testing.T) {
	t.Parallel()
	root, file, reads := t.TempDir(), filepath.Join(t.TempDir(), "a b#.db"), 0
	x := &Index{File: func() string { return file }, Root: func() string { return root }, Wants: func(string) bool { return true }}
	x.Read = func(path string) (string, []string) {
		reads++
		text, _ := os.ReadFile(path)
		return string(text), nil
	}
	put := func(name, text string) { os.WriteFile(filepath.Join(root, name), []byte(text), 0o600) }
	expect := func(word string, want, wantReads int) {
		t.Helper()
		var found []Entry
		_, err := x.Search(t.Context(), func() (_ bool, err error) {
			found, err = x.Best(t.Context(), All(word), 10)
			return found != nil, err
		})
		if len(found) != want || reads != wantReads || err != nil {
			t.Errorf("%s: found %v after %d reads (%v)", word, found, reads, err)
		}
	}
	put("a", "green gates")
	put("b", "red gate")
	expect("gate", 2, 2)
	put("a", "a blue door")
	os.Remove(filepath.Join(root, "b"))
	expect("gate", 0, 3)
	os.WriteFile(file, []byte("this is no database, and is long enough to be taken for the start of one"), 0o600)
	expect("door", 1, 4)

	put("c", "owl")
	x.isLarge = true
	expect("owl", 0, 4)
	x.scanned = time.Now().Add(-2 * trusted)
	expect("door", 1, 4)
	expect("owl", 1, 5)
}
