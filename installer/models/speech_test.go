package models

import (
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
	t.Parallel()
	usual := Machine{Memory: 8e9, HasParakeet: true}
	const whisper, parakeet = "whisper-base/model.bin", "parakeet-v3/ggml-parakeet-tdt-0.6b-v3-q4_0.bin"
	const refused = "parakeet-v3/refused.txt"
	for why, c := range map[string]struct {
		wanted  string
		files   []string
		machine Machine
		serving string
		offer   bool
	}{
		"a new user":            {wanted: Parakeet, machine: usual, serving: Parakeet},
		"whose hub refuses":     {wanted: Parakeet, files: []string{refused}, machine: usual, serving: LightSpeech, offer: true},
		"an upgrade":            {wanted: Parakeet, files: []string{whisper}, machine: usual, serving: LightSpeech, offer: true},
		"after a yes":           {wanted: Parakeet, files: []string{whisper, parakeet}, machine: usual, serving: Parakeet},
		"a choice of their own": {wanted: LightSpeech, files: []string{parakeet}, machine: usual, serving: LightSpeech},
		"a small machine":       {wanted: Parakeet, machine: Machine{Memory: 2e9, HasParakeet: true}, serving: LightSpeech},
		"engines without it":    {wanted: Parakeet, machine: Machine{Memory: 8e9}, serving: LightSpeech},
	} {
		cache := Cache{Dir: t.TempDir()}
		for _, file := range c.files {
			os.MkdirAll(filepath.Join(cache.Dir, path.Dir(file)), 0o755)
			os.WriteFile(filepath.Join(cache.Dir, file), []byte("x"), 0o644)
		}
		serving, offer := cache.SpeechModel(c.wanted, c.machine)
		if serving != c.serving || offer != c.offer {
			t.Errorf("%s: got %s, %v", why, serving, offer)
		}
	}
}

func TestParakeetComesReadyMade(t *testing.T) {
	asked := hub(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "lmgg") })
	cache := Cache{Dir: t.TempDir()}
	m, _ := cache.Find(Parakeet)
	m.downloads = []download{holding(m.downloads[0].path, "lmgg")}
	want := []string{"/ggml-org/parakeet-GGUF/resolve/35156454d1a39de06863303dd209fd2bed6ee079/ggml-parakeet-tdt-0.6b-v3-q4_0.bin"}
	err := cache.Get(t.Context(), m)
	if err != nil || !cache.Installed(m) || !slices.Equal(*asked, want) {
		t.Errorf("got %v after asking for %v", err, *asked)
	}
}

func TestTheMakersLargeFilesAreFetchedOnlyByWhoeverKnowsOfThem(t *testing.T) {
	asked := hub(t, refuse)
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
	got := owners()
	if !slices.Equal(got, []string{"ggml-org"}) || !strings.Contains(fmt.Sprint(err), "a download of 2.5 GB") {
		t.Errorf("asked %v, and got %v", got, err)
	}
	cache.GetAsOffered(t.Context(), m)
	got, size := owners(), cache.DownloadSize(m)
	if !slices.Equal(got, []string{"nvidia"}) || size/1e8 != 25 {
		t.Errorf("after a yes to %d bytes, asked %v", size, got)
	}
	Cache{Dir: t.TempDir()}.Get(t.Context(), m)
	if got := owners(); !slices.Equal(got, []string{"ggml-org", "nvidia"}) {
		t.Errorf("Get asked %v", got)
	}
}

func TestAFileFromDiskIsKnownForParakeetsOrWhispers(t *testing.T) {
	t.Parallel()
	for header, want := range map[string]bool{"lmgg\x00\x20\x00\x00": true, "lmgg\x99\xca\x00\x00": false} {
		cache, file := Cache{Dir: t.TempDir()}, filepath.Join(t.TempDir(), "mine.bin")
		os.WriteFile(file, []byte(header), 0o644)
		cache.Add(t.Context(), file)
		if m, err := cache.Find("local-mine"); m.Kind != Speech || m.Parakeet != want {
			t.Errorf("got %+v, %v", m, err)
		}
	}
}
