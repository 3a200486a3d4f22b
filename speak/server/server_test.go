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
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.URL.Path != "/v1/audio/speech" || !strings.Contains(string(body), `"voice":"mine"`) {
			http.Error(w, `{"error":{"message":"no such voice"}}`, http.StatusBadRequest)
			return
		}
		w.Write(audio.Clip{Rate: 24000, Samples: make([]float32, 2400)}.WAV())
	}))
	defer server.Close()
	voice := Voice{URL: server.URL + "/v1", Model: "tts-1", Name: "mine"}
	if clip, err := voice.Synthesise(t.Context(), "Hello.", 1); err != nil || len(clip.Samples) != 2400 {
		t.Errorf("%d samples, %v", len(clip.Samples), err)
	}
	voice.Name = "other"
	if _, err := voice.Synthesise(t.Context(), "Hello.", 1); err == nil || !strings.Contains(err.Error(), "no such voice") {
		t.Error(err)
	}
}
