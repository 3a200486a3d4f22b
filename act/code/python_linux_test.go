package code

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/act/code/sandbox"
)

func TestTheStoresAliasAndItsPythonArePassedOver(t *testing.T) {
	usable, err := findPython(t.Context(), "")
	if err != nil {
		t.Skip(err)
	}
	holding := func(script string) string {
		dir := t.TempDir()
		os.WriteFile(filepath.Join(dir, "python3"), []byte("#!/bin/sh\n"+script), 0o700)
		return dir
	}
	alias := holding("echo Python was not found >&2; exit 49")
	packaged := holding(`printf %s '{"Program": "x", "Prefix": "C:\\Program Files\\WindowsApps\\PythonSoftwareFoundation"}'`)
	t.Setenv("PATH", alias+":"+packaged)
	if _, err := findPython(t.Context(), ""); err == nil || !strings.Contains(err.Error(), "python.org") {
		t.Errorf("got %v", err)
	}
	t.Setenv("PATH", alias+":"+packaged+":"+holding(`exec `+usable.Program+` "$@"`))
	if got, err := findPython(t.Context(), ""); got.Program != usable.Program {
		t.Errorf("got %q, %v", got.Program, err)
	}
}

func TestATemporaryFolderIsMadeWithNoModeOfItsOwn(t *testing.T) {
	t.Parallel()
	p, err := findPython(t.Context(), "")
	if err != nil {
		t.Skip(err)
	}
	job, _ := withUsableTemporaryFolders(sandbox.Job{}, t.TempDir())
	cmd := exec.Command(p.Program, "-B", "-s", "-c", "import os, tempfile; os.umask(0); print(oct(os.stat(tempfile.mkdtemp()).st_mode))")
	cmd.Env = append(job.Env, "TMPDIR="+t.TempDir())
	if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), "777") {
		t.Errorf("got %s, %v", out, err)
	}
}
