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
	"time"

	"jarvis/internal/base/lang"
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

func holding(path, content string) download {
	return download{path: path, size: int64(len(content)), sha256: fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}
}

func refuse(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }

func TestARememberedRefusalIsWordedAsItFirstWasInEachLanguage(t *testing.T) {
	hub(t, refuse)
	cache := Cache{Dir: t.TempDir()}
	for _, c := range []struct{ name, advice string }{
		{name: "whisper-base", advice: "(403 Forbidden); choose another model"},
		{name: Parakeet, advice: "makes it from its makers' own, a download of 2.5 GB"},
		{name: Parakeet, advice: "choose whisper-base instead"}, // its makers' files this time
	} {
		m, _ := cache.Find(c.name)
		first := lang.Explain(cache.GetAsOffered(t.Context(), m))
		_, err := cache.Need(t.Context(), c.name, Speech)
		if !strings.Contains(fmt.Sprint(err), c.advice) || cache.Refusal(m) != err.Error() {
			t.Errorf("got %v, want %q", err, c.advice)
		}
		hinglish := lang.Named("hi-Latn")
		again := lang.Explain(err).In(hinglish)
		if again != first.In(hinglish) || !strings.Contains(again, "mana kar diya") {
			t.Errorf("first %q, and then %q", first.In(hinglish), again)
		}
	}
}

func TestARefusalThatAnOlderJarvisKeptStillHolds(t *testing.T) {
	asked := hub(t, refuse)
	cache := Cache{Dir: t.TempDir()}
	os.Mkdir(filepath.Join(cache.Dir, LightSpeech), 0o755)
	os.WriteFile(filepath.Join(cache.Dir, LightSpeech, "refused.txt"), []byte("the hub said no"), 0o644)
	_, err := cache.Need(t.Context(), LightSpeech, Speech)
	if fmt.Sprint(err) != "the hub said no" || len(*asked) != 0 {
		t.Errorf("got %v after asking for %v", err, *asked)
	}
}

func TestARefusalNamesTheAlternativeAndIsNotRetriedUntilAsked(t *testing.T) {
	asked := hub(t, refuse)
	cache := Cache{Dir: t.TempDir()}
	for range 3 {
		_, err := cache.Need(t.Context(), "gemma-4-e4b", Language)
		if err == nil || !strings.Contains(lang.Remedy(err), "jarvis models use smollm2-1.7b") {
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
	m := ready(Model{Name: "v", Source: "a/b", revision: "abc"}, holding("en/v.onnx", "voice"))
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
	t.Parallel()
	cache := Cache{Dir: t.TempDir()}
	var names []string
	for _, c := range []struct {
		file, content string
		kind          Kind
	}{
		{file: "My Model.gguf", content: "GGUF....", kind: Language},
		{file: "my model.bin", content: "lmgg....", kind: Speech},
		{file: "voice.onnx", content: "onnx", kind: Voice},
	} {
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
	t.Parallel()
	for file, want := range map[string]string{"notes.txt": "is not a GGUF file", "voice.onnx": "voice.onnx.json beside it"} {
		path := filepath.Join(t.TempDir(), file)
		os.WriteFile(path, []byte("hello"), 0o644)
		_, err := (Cache{Dir: t.TempDir()}).Add(t.Context(), path)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

func TestAKokoroVoiceIsKnownByItsSizeAndAHindiOneByItsName(t *testing.T) {
	t.Parallel()
	for file, hinglish := range map[string]bool{"hf_beta.bin": true, "af_sky.bin": false} {
		path := filepath.Join(t.TempDir(), file)
		os.WriteFile(path, make([]byte, kokoroVoiceSize), 0o644)
		m, err := Cache{Dir: t.TempDir()}.Add(t.Context(), path)
		if m.Kind != Voice || m.Needs != Kokoro || m.Hinglish != hinglish {
			t.Errorf("%s: got %+v, %v", file, m, err)
		}
	}
}

func TestTheDefaultFollowsMemory(t *testing.T) {
	t.Parallel()
	small, large := DefaultLanguage(8<<30), DefaultLanguage(16<<30)
	if small != "gemma-4-e2b" || large != "gemma-4-e4b" {
		t.Errorf("8 GB: %s, 16 GB: %s", small, large)
	}
}

func TestARefusalLapsesAfterADayUnlessTheHubHasGivenItsCode(t *testing.T) {
	for code, want := range map[string]int{"": 2, "GatedRepo": 1} {
		asked := hub(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("X-Error-Code", code)
			refuse(w, r)
		})
		cache := Cache{Dir: t.TempDir()}
		for _, age := range []time.Duration{23 * time.Hour, 25 * time.Hour, 0} {
			cache.Need(t.Context(), Silero, Activity)
			os.Chtimes(filepath.Join(cache.Dir, Silero, refusalFile), time.Time{}, time.Now().Add(-age))
		}
		if len(*asked) != want {
			t.Errorf("with the code %q it asked for %q", code, *asked)
		}
	}
}

func TestSileroIsPinned(t *testing.T) {
	t.Parallel()
	if m, _ := (Cache{}).Find(Silero); len(m.revision) != 40 || len(m.downloads[0].sha256) != 64 {
		t.Errorf("it is at %s, with the hash %q", m.revision, m.downloads[0].sha256)
	}
}
