package textfile

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileIsReadUpToTheLimitAndRefusedPastIt(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "config.toml")
	os.WriteFile(path, []byte("\ufeff"+strings.Repeat("#", limit)), 0o600)
	if text, err := Read(path); len(text) != limit || err != nil {
		t.Errorf("%d bytes, %v", len(text), err)
	}
	os.Truncate(path, 2*limit)
	_, err := Read(path)
	if err == nil || !strings.Contains(err.Error(), "config.toml is over the limit of 1 MB") {
		t.Errorf("got %v", err)
	}
}

func TestAByteOrderMarkChoosesTheEncoding(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"né", "\xef\xbb\xbfné", "\xff\xfen\x00\xe9\x00", "\xfe\xff\x00n\x00\xe9"} {
		text, err := io.ReadAll(NewReader(strings.NewReader(file)))
		if string(text) != "né" || err != nil {
			t.Errorf("%q gave %q, %v", file, text, err)
		}
	}
}
