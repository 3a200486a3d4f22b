package models

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// hub stands in for the model hub and lists the paths that were asked for.
func hub(t *testing.T, handler http.HandlerFunc) *[]string {
	var asked []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.URL.Path)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	return &asked
}

func TestARefusalNamesTheAlternativeAndIsNotRetriedUntilAsked(t *testing.T) {
	asked := hub(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	cache := Cache{Dir: t.TempDir()}
	for range 3 {
		_, err := cache.Need(t.Context(), "gemma-4-e4b", Language)
		if err == nil || !strings.Contains(err.Error(), "jarvis models use smollm2-1.7b") {
			t.Fatalf("got %v", err)
		}
	}
	if len(*asked) != 1 {
		t.Fatalf("the hub was asked %d times", len(*asked))
	}
	gemma, _ := cache.Find("Gemma-4-E4B")
	if err := cache.Get(t.Context(), gemma); err == nil || len(*asked) != 2 {
		t.Errorf("got %v after %d requests, want one more", err, len(*asked))
	}
}

func TestAMissingCommitIsRetriedAsMain(t *testing.T) {
	asked := hub(t, func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.URL.Path, "/main/") {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, "voice")
	})
	cache := Cache{Dir: t.TempDir()}
	m := ready(Model{Name: "v", Source: "a/b", revision: "abc"}, download{"en/v.onnx", 5, fmt.Sprintf("%x", sha256.Sum256([]byte("voice")))})
	if err := cache.Get(t.Context(), m); err != nil {
		t.Fatal(err)
	}
	if want := []string{"/a/b/resolve/abc/en/v.onnx", "/a/b/resolve/main/en/v.onnx"}; !slices.Equal(*asked, want) {
		t.Errorf("asked for %v", *asked)
	}
	if left, _ := os.ReadDir(cache.folder(m)); len(left) != 1 || !cache.Installed(m) {
		t.Errorf("the folder holds %v", left)
	}
	if err := cache.Remove(m); err != nil || cache.Installed(m) {
		t.Errorf("still installed after Remove: %v", err)
	}
}

func TestFilesFromDiskAreUsedInPlaceAndNeverDeleted(t *testing.T) {
	cache := Cache{Dir: t.TempDir()}
	var names []string
	for _, c := range []struct {
		file, content string
		kind          Kind
	}{{"My Model.gguf", "GGUF....", Language}, {"my model.bin", "lmgg....", Speech}, {"voice.onnx", "onnx", Voice}} {
		path := filepath.Join(t.TempDir(), c.file)
		os.WriteFile(path, []byte(c.content), 0o644)
		os.WriteFile(path+".json", []byte("{}"), 0o644)
		m, err := cache.Add(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, m.Name)
		if got, err := cache.Need(t.Context(), m.Name, c.kind); got != path || err != nil {
			t.Errorf("%s is at %q (%v)", m.Name, got, err)
		}
		t.Cleanup(func() {
			if err := cache.Remove(m); err != nil {
				t.Error(err)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("Remove took the user's file: %v", err)
			}
		})
	}
	if want := []string{"local-my-model", "local-my-model-2", "local-voice"}; !slices.Equal(names, want) {
		t.Errorf("named %v, want %v", names, want)
	}
}

func TestOtherFilesAreExplained(t *testing.T) {
	for file, want := range map[string]string{"notes.txt": "is not a GGUF file", "voice.onnx": "voice.onnx.json beside it"} {
		path := filepath.Join(t.TempDir(), file)
		os.WriteFile(path, []byte("hello"), 0o644)
		if _, err := (Cache{Dir: t.TempDir()}).Add(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

func TestTheDefaultFollowsMemory(t *testing.T) {
	if small, large := DefaultLanguage(8<<30), DefaultLanguage(16<<30); small != "gemma-4-e2b" || large != "gemma-4-e4b" {
		t.Errorf("8 GB: %s, 16 GB: %s", small, large)
	}
}
