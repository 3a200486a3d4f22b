package promises

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"
)

// release is a commit. What it offered is recorded in the folder of that name in testdata.
type release string

var releases = []release{
	"4da37d7",
}

const checkout = "../.."

func eachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	for _, r := range releases {
		t.Run(string(r), func(t *testing.T) {
			t.Parallel()
			test(t, r)
		})
	}
}

func (r release) path(name string) string { return filepath.Join("testdata", string(r), name) }

// recorded reads one of a release's JSON files.
func recorded[T any](t *testing.T, r release, name string) T {
	t.Helper()
	data, err := os.ReadFile(r.path(name))
	must(t, err)
	return decode[T](t, string(data))
}

// source returns the release's files, and skips the test where the history does not reach it.
func (r release) source(t *testing.T) fs.FS {
	t.Helper()
	archive, err := exec.Command("git", "-C", checkout, "archive", string(r)).Output()
	if err != nil {
		t.Skipf("this test needs git and the commit %s, which `git fetch --unshallow` brings to a shallow clone (%v)", r, err)
	}
	files := fstest.MapFS{}
	entries := tar.NewReader(bytes.NewReader(archive))
	for {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		must(t, err)
		if filepath.Ext(entry.Name) != ".go" {
			continue
		}
		data, err := io.ReadAll(entries)
		must(t, err)
		files[entry.Name] = &fstest.MapFile{Data: data}
	}
}

func decode[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return value
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
