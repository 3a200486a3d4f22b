package atomicfile

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestAFileIsReplacedByOneThatOnlyItsUserReads(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "token")
	os.WriteFile(path, []byte("old and longer"), 0o644)
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); string(got) != "new" {
		t.Errorf("it holds %q", got)
	}
	info, _ := os.Stat(path)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestALinkStaysALink(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets few users make links")
	}
	target, link := filepath.Join(t.TempDir(), "dotfile"), filepath.Join(t.TempDir(), "config.toml")
	os.WriteFile(target, nil, 0o600)
	os.Symlink(target, link)
	if err := Write(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(target)
	points, _ := os.Readlink(link)
	if string(got) != "new" || points != target {
		t.Errorf("the target holds %q, and the link points at %q", got, points)
	}
}

func TestAFailureLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	os.MkdirAll(filepath.Join(dir, "folder", "inside"), 0o700)
	if Write(filepath.Join(dir, "folder"), []byte("new")) == nil {
		t.Error("a folder was replaced")
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}
}
