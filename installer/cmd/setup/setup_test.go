package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, files map[string]string) (dir string) {
	dir = t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		os.MkdirAll(filepath.Dir(path), 0o755)
		os.WriteFile(path, []byte(content), 0o644)
	}
	return dir
}

func TestTheQuickTestsAreAllButTheEndToEndOnes(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this test needs the go command")
	}
	p := &project{root: write(t, map[string]string{
		"go.mod":                   "module jarvis",
		"act/act_test.go":          "package act",
		"tray/tray_test.go":        "package tray_test",
		"speak/speak.go":           "package speak",
		"internal/e2e/e2e_test.go": "package e2e",
	})}
	got, err := p.quickPackages(t.Context())
	if !slices.Equal(got, []string{"jarvis/act", "jarvis/tray"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestArgumentsFromPowerShellKeepTheirQuotesAndAreNotPassedOn(t *testing.T) {
	t.Setenv("JARVIS_SETUP_ARGUMENTS", `["run","{\"a\": 1}"]`)
	got, err := arguments()
	if !slices.Equal(got, []string{"run", `{"a": 1}`}) || os.Getenv("JARVIS_SETUP_ARGUMENTS") != "" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAModuleWithNoLicenceCannotBePackaged(t *testing.T) {
	t.Parallel()
	text, err := licencesOf("tea v1", write(t, map[string]string{"LICENSE": "Do as you like.", "tea.go": "package tea"}))
	if !strings.HasSuffix(string(text), "tea v1 ========\n\nDo as you like.") {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := licencesOf("tea v1", write(t, map[string]string{"tea.go": "package tea"})); err == nil {
		t.Error("it went without one")
	}
}

func TestEachPackageGetsItsSum(t *testing.T) {
	t.Parallel()
	dist := write(t, map[string]string{"a.deb": "one", "b.zip": "two"})
	if err := writeSums(dist); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(filepath.Join(dist, "SHA256SUMS"))
	want := fmt.Sprintf("%x  a.deb\n%x  b.zip\n", sha256.Sum256([]byte("one")), sha256.Sum256([]byte("two")))
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}
