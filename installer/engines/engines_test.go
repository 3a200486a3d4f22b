package engines

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/internal/base/lang"
)

func TestAFolderWithoutEnginesIsNamedInEachLanguage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, err := Load(dir)
	if !errors.Is(err, ErrAbsent) || !strings.HasPrefix(err.Error(), "there are no engines in "+dir+"; the build script") {
		t.Fatalf("got %v", err)
	}
	if got := lang.Explain(err).In(lang.Named("hi-Latn")); !strings.HasPrefix(got, dir+" mein engines nahi hain") {
		t.Errorf("got %q", got)
	}
}

func TestDamagedEnginesDoNotCountAsAbsent(t *testing.T) {
	t.Parallel()
	for content, want := range map[string]string{`{"llama":"llama-server"}`: "the engines lack ", `{"llama":`: "reading "} {
		dir := t.TempDir()
		os.WriteFile(filepath.Join(dir, manifest), []byte(content), 0o644)
		_, err := Load(dir)
		if errors.Is(err, ErrAbsent) || !strings.HasPrefix(fmt.Sprint(err), want+dir) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLicencesAreKnownByTheirNames(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]bool{
		"LICENSE": true, "Licence-MIT.txt": true, "ThirdPartyNotices.txt": true, "license.go": false, "README": false,
	} {
		if IsLicence(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
