package models

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestWhichSpeechModelServes(t *testing.T) {
	usual := Machine{Memory: 8e9, HasParakeet: true}
	for _, c := range []struct {
		why, wanted string
		files       []string
		machine     Machine
		serving     string
		offer       bool
	}{
		{"a new user", Parakeet, nil, usual, Parakeet, false},
		{"whose hub refuses", Parakeet, []string{"parakeet-v3/refused.txt"}, usual, LightSpeech, true},
		{"an upgrade", Parakeet, []string{"whisper-base/model.bin"}, usual, LightSpeech, true},
		{"after a yes", Parakeet, []string{"whisper-base/model.bin", "parakeet-v3/ggml-parakeet-tdt-0.6b-v3-q4_0.bin"}, usual, Parakeet, false},
		{"a choice of their own", LightSpeech, []string{"parakeet-v3/ggml-parakeet-tdt-0.6b-v3-q4_0.bin"}, usual, LightSpeech, false},
		{"a small machine", Parakeet, nil, Machine{Memory: 2e9, HasParakeet: true}, LightSpeech, false},
		{"engines without it", Parakeet, nil, Machine{Memory: 8e9}, LightSpeech, false},
	} {
		cache := Cache{Dir: t.TempDir()}
		for _, file := range c.files {
			os.MkdirAll(filepath.Join(cache.Dir, path.Dir(file)), 0o755)
			os.WriteFile(filepath.Join(cache.Dir, file), []byte("x"), 0o644)
		}
		if serving, offer := cache.SpeechModel(c.wanted, c.machine); serving != c.serving || offer != c.offer {
			t.Errorf("%s: got %s, %v", c.why, serving, offer)
		}
	}
}

func TestParakeetComesReadyMade(t *testing.T) {
	asked := hub(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "lmgg") })
	cache := Cache{Dir: t.TempDir()}
	m, _ := cache.Find(Parakeet)
	m.downloads = []download{{m.downloads[0].path, 4, fmt.Sprintf("%x", sha256.Sum256([]byte("lmgg")))}}
	want := []string{"/ggml-org/parakeet-GGUF/resolve/35156454d1a39de06863303dd209fd2bed6ee079/ggml-parakeet-tdt-0.6b-v3-q4_0.bin"}
	if err := cache.Get(t.Context(), m); err != nil || !cache.Installed(m) || !slices.Equal(*asked, want) {
		t.Errorf("got %v after asking for %v", err, *asked)
	}
}

func TestTheMakersLargeFilesAreFetchedOnlyByWhoeverKnowsOfThem(t *testing.T) {
	asked := hub(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	owners := func() (owners []string) {
		for _, path := range *asked {
			owners = append(owners, strings.Split(path, "/")[1])
		}
		*asked = nil
		return owners
	}
	cache := Cache{Dir: t.TempDir()}
	m, _ := cache.Find(Parakeet)
	if size := cache.DownloadSize(m); size/1e6 != 355 {
		t.Errorf("it is offered at %d bytes", size)
	}
	err := cache.GetAsOffered(t.Context(), m)
	cache.Need(t.Context(), Parakeet, Speech)
	if got := owners(); !slices.Equal(got, []string{"ggml-org"}) || !strings.Contains(fmt.Sprint(err), "a download of 2.5 GB") {
		t.Errorf("asked %v, and got %v", got, err)
	}
	cache.GetAsOffered(t.Context(), m)
	if got, size := owners(), cache.DownloadSize(m); !slices.Equal(got, []string{"nvidia"}) || size/1e8 != 25 {
		t.Errorf("after a yes to %d bytes, asked %v", size, got)
	}
	Cache{Dir: t.TempDir()}.Get(t.Context(), m)
	if got := owners(); !slices.Equal(got, []string{"ggml-org", "nvidia"}) {
		t.Errorf("Get asked %v", got)
	}
}

func TestAFileFromDiskIsKnownForParakeetsOrWhispers(t *testing.T) {
	for header, want := range map[string]bool{"lmgg\x00\x20\x00\x00": true, "lmgg\x99\xca\x00\x00": false} {
		cache, file := Cache{Dir: t.TempDir()}, filepath.Join(t.TempDir(), "mine.bin")
		os.WriteFile(file, []byte(header), 0o644)
		cache.Add(t.Context(), file)
		if m, err := cache.Find("local-mine"); m.Kind != Speech || m.Parakeet != want {
			t.Errorf("got %+v, %v", m, err)
		}
	}
}
