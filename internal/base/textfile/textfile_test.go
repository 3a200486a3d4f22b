package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileIsReadUpToTheLimitAndRefusedPastIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.toml")
	os.WriteFile(path, []byte("\ufeff"+strings.Repeat("#", limit)), 0o600)
	if text, err := Read(path); len(text) != limit || err != nil {
		t.Errorf("%d bytes, %v", len(text), err)
	}
	os.Truncate(path, 2*limit)
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "config.toml is over the limit of 1 MB") {
		t.Errorf("got %v", err)
	}
}
