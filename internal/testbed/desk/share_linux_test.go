package desk

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryFontIsDejaVu(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("fc-match"); err != nil {
		t.Skip("this test needs the package fontconfig")
	}
	env, err := makeShare(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for asked, want := range map[string]string{
		"sans-serif": "DejaVu Sans", "Arial": "DejaVu Sans", "Liberation Sans": "DejaVu Sans", "Nimbus Sans": "DejaVu Sans",
		"Monospace": "DejaVu Sans Mono", "serif": "DejaVu Serif",
	} {
		match := exec.Command("fc-match", "--format=%{family}", strings.ReplaceAll(asked, "-", `\-`))
		match.Env = append([]string{"HOME=" + t.TempDir()}, env...)
		if got, err := match.Output(); string(got) != want {
			t.Errorf("%s is drawn in %q (%v), want %s", asked, got, err, want)
		}
	}
}

func TestAStoresEntriesAreHiddenAndTheMachinesOwnAreLeftAlone(t *testing.T) {
	t.Parallel()
	system, store, menu := t.TempDir(), t.TempDir(), t.TempDir()
	for _, path := range []string{system + "/editor.desktop", store + "/editor.desktop", store + "/gimp.desktop"} {
		if err := os.WriteFile(path, []byte("shown"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := linkPresent(system, menu, []string{"editor.desktop"}); err != nil {
		t.Fatal(err)
	}
	if err := hideEntries(store, menu); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"editor.desktop": "shown", "gimp.desktop": "Hidden=true"} {
		if got, err := os.ReadFile(filepath.Join(menu, name)); !strings.Contains(string(got), want) {
			t.Errorf("%s holds %q (%v), want %s", name, got, err, want)
		}
	}
}
