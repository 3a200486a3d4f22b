package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"jarvis/internal/base/audio"
)

func TestAServersSpeechIsTakenAndItsRefusalNamed(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.URL.Path != "/v1/audio/speech" || !strings.Contains(string(body), `"voice":"mine"`) {
			http.Error(w, `{"error":{"message":"no such voice"}}`, http.StatusBadRequest)
			return
		}
		w.Write(audio.Clip{Rate: 24000, Samples: make([]float32, 2400)}.WAV())
	}))
	defer server.Close()
	voice := Voice{URL: server.URL + "/v1", Model: "tts-1", Name: "mine"}
	clip, err := voice.Synthesise(t.Context(), "Hello.", 1)
	if err != nil || len(clip.Samples) != 2400 {
		t.Errorf("%d samples, %v", len(clip.Samples), err)
	}
	voice.Name = "other"
	_, err = voice.Synthesise(t.Context(), "Hello.", 1)
	if err == nil || !strings.Contains(err.Error(), "no such voice") {
		t.Error(err)
	}
}
