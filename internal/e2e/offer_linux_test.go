package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"jarvis/internal/base/event"
)

// closedHub has no ready-made Parakeet, keeps whoever asks for anything else waiting, and lists whose files were asked for.
type closedHub struct {
	mu     sync.Mutex
	owners []string
}

func (h *closedHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	owner := strings.Split(r.URL.Path, "/")[1]
	h.mu.Lock()
	h.owners = append(h.owners, owner)
	h.mu.Unlock()
	if owner != "ggml-org" {
		<-r.Context().Done()
	}
	w.WriteHeader(http.StatusForbidden)
}

func (h *closedHub) asked() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.owners)
}

// upgraded is a home whose cache has whisper and no Parakeet.
func upgraded(t *testing.T) (*jarvis, *closedHub) {
	hub, cache := &closedHub{}, t.TempDir()
	server := httptest.NewServer(hub)
	t.Cleanup(server.Close)
	for _, model := range []string{"whisper-base", "piper-ljspeech", "minilm"} {
		os.Symlink(filepath.Join(smallModels, model), filepath.Join(cache, model))
	}
	j := newJarvis(t, muted)
	j.env = append(j.env, "JARVIS_MODELS="+cache, "HF_ENDPOINT="+server.URL)
	return j, hub
}

func TestSomeoneWhoUpgradesIsOfferedParakeetOnceAndHeardByWhisperMeanwhile(t *testing.T) {
	t.Parallel()
	command, notice := utterance(t, "What time is it?"), watchNotices(t)
	j, hub := upgraded(t)
	j.start()
	notice("Parakeet", "356 MB")
	j.speakInto(talkKey, command)
	j.expectTool("get_datetime")
	j.must("quit")

	j.start().speakInto(talkKey, command)
	j.expectTool("get_datetime")
	offers := strings.Count(j.stderr.LastLines(50), "Parakeet")
	if offers != 1 || len(hub.asked()) > 0 {
		t.Errorf("%d offers were made, and the hub was asked for %v", offers, hub.asked())
	}
}

func TestTheLargeDownloadWaitsForAYesOfItsOwn(t *testing.T) {
	t.Parallel()
	j, hub := upgraded(t)
	j.start()
	icon := findIcon(t)
	icon.click("parakeet-v3: quick and accurate; 25 European languages (downloads 356 MB)")
	for !strings.Contains(next[event.Notice](j).Text, "2.5 GB") {
	}
	if asked := hub.asked(); !slices.Equal(asked, []string{"ggml-org"}) {
		t.Errorf("before the yes, it asked for %v", asked)
	}
	icon.click("parakeet-v3: quick and accurate; 25 European languages (downloads 2.5 GB)")
	eventually(t, "the makers' files to be asked for", func() bool { return slices.Equal(hub.asked(), []string{"ggml-org", "nvidia"}) })
}
