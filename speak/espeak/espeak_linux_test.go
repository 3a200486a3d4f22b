package espeak

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestItsDataIsFoundBesideItInAFolderOfAnyName(t *testing.T) {
	t.Parallel()
	program, err := exec.LookPath("espeak-ng")
	data, _ := filepath.Glob("/usr/lib/*/espeak-ng-data")
	if err != nil || data == nil {
		t.Skip("this test needs Debian's espeak-ng")
	}
	dir := filepath.Join(t.TempDir(), "Егор")
	os.Mkdir(dir, 0o700)
	os.Symlink(program, filepath.Join(dir, "espeak-ng"))
	own, command := filepath.Join(dir, "espeak-ng-data"), []string{filepath.Join(dir, "espeak-ng"), "--path=."}
	os.Mkdir(own, 0o700)
	if got, err := Phonemes(t.Context(), command, "en", "hello"); err == nil {
		t.Errorf("with no data of its own it gave %q", got)
	}
	os.Remove(own)
	os.Symlink(data[0], own)
	if got, err := Phonemes(t.Context(), command, "en", "hello"); !strings.Contains(got, "həl") {
		t.Errorf("got %q, %v", got, err)
	}
}
