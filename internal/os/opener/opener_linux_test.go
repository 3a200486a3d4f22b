package opener

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"jarvis/internal/base/lang"
)

// onlyProgram makes a file the only xdg-open that can be found.
func onlyProgram(t *testing.T, content string) {
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "xdg-open"), []byte(content), 0o755)
	t.Setenv("PATH", dir)
}

func TestTheTargetReachesTheSystemAsOneArgument(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	syscall.Mkfifo(pipe, 0o600)
	t.Setenv("OPENED", pipe)
	onlyProgram(t, "#!/bin/sh\nprintf '%s|' \"$@\" > \"$OPENED\"\n")
	const target = "/home/me/a b; $HOME.txt"
	if err := Open(t.Context(), target); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(pipe); string(got) != target+"|" {
		t.Errorf("xdg-open got %q", got)
	}
}

func TestAMissingOpenerNamesItsPackageInEachLanguage(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	err := Open(t.Context(), "/notes.txt")
	if err == nil || err.Error() != "xdg-open is missing; install the package xdg-utils" {
		t.Fatalf("got %v", err)
	}
	if got := lang.Explain(err).In(lang.Named("hi-Latn")); !strings.Contains(got, "nahi mila") {
		t.Errorf("got %q", got)
	}
}

func TestAnOpenerThatFailsIsReported(t *testing.T) {
	onlyProgram(t, "not a program")
	err := Open(t.Context(), "/notes.txt")
	if err == nil || !strings.HasPrefix(err.Error(), "no program opened it (xdg-open: ") {
		t.Errorf("got %v", err)
	}
}
