package e2e

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode"

	"jarvis/installer/models"
	"jarvis/internal/base/atomicfile"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
)

// speak plays a file into the microphone.
func speak(t testing.TB, file string) { on(t, "paplay", "--device=mic", "--latency-msec=30", file) }

// speakInto holds the key while a file plays into the microphone.
func (j *jarvis) speakInto(chord, file string) {
	j.t.Helper()
	release := holdKey(j.t, chord)
	next[event.Listening](j)
	speak(j.t, file)
	release()
}

// utterance is synthesised speech. That of the main path is in testdata; the rest is made when first needed, and kept for the next run.
func utterance(t testing.TB, text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := strings.Join(words, "-") + ".wav"
	if clip := inCheckout("internal", "e2e", "testdata", "speech", name); exists(clip) {
		return clip
	}
	kept := inCheckout(".build", "utterances", name)
	if !exists(kept) {
		clip := audio.Clip{Rate: audio.SpeechRate, Samples: samplesOf(synthesise(t, text))}
		os.MkdirAll(filepath.Dir(kept), 0o755)
		atomicfile.Write(kept, clip.WAV())
	}
	return kept
}

// synthesise uses Jarvis's own voice with no randomness, so that every run hears the same.
func synthesise(t testing.TB, text string) string {
	j := newJarvis(t, "").headless()
	cache, _ := models.Open()
	ljspeech, _ := cache.Find("piper-ljspeech")
	voice, file := filepath.Join(j.home, "steady.onnx"), filepath.Join(j.home, "speech.wav")
	description, _ := os.ReadFile(cache.Path(ljspeech) + ".json")
	os.WriteFile(voice+".json", regexp.MustCompile(`("noise_\w+": )[\d.]+`).ReplaceAll(description, []byte("${1}0")), 0o644)
	os.Symlink(cache.Path(ljspeech), voice)
	j.env = append(j.env, "JARVIS_MODELS="+filepath.Join(j.home, "models"))
	j.must("models", "use", voice)
	j.must("say", "--out", file, text)
	return file
}

// addSink adds a device until unplug is called.
func addSink(t testing.TB, name string, options ...string) (unplug func()) {
	load := []string{"load-module", "module-null-sink", "norewinds=1", "sink_name=" + name, "sink_properties=device.description=" + name}
	module := on(t, "pactl", append(load, options...)...)
	return func() { on(t, "pactl", "unload-module", module) }
}

// isRecorded reports whether any program has a microphone open.
func isRecorded(t testing.TB) bool { return on(t, "pactl", "list", "short", "source-outputs") != "" }

// ear records the virtual speaker.
type ear struct {
	mu   sync.Mutex
	data []byte
}

func listenToSpeaker(t testing.TB) *ear {
	e := &ear{}
	cmd := screen(t).Command("parec", "--device=speaker.monitor", "--format=s16le", "--rate=16000", "--channels=1", "--latency-msec=20")
	cmd.Stdout = e
	background(t, cmd)
	eventually(t, "the speaker's sound", func() bool { return len(e.samples()) > 0 })
	return e
}

func (e *ear) Write(p []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.data = append(e.data, p...)
	return len(p), nil
}

func (e *ear) samples() []float32 {
	e.mu.Lock()
	defer e.mu.Unlock()
	samples := make([]float32, len(e.data)/2)
	for i := range samples {
		samples[i] = float32(int16(binary.LittleEndian.Uint16(e.data[2*i:]))) / 32768
	}
	return samples
}

func save(t testing.TB, name string, samples []float32) string {
	file := filepath.Join(t.TempDir(), name)
	os.WriteFile(file, audio.Clip{Rate: audio.SpeechRate, Samples: samples}.WAV(), 0o644)
	return file
}

func samplesOf(file string) []float32 {
	clip, _ := audio.ReadWAV(file)
	return clip.Resample(audio.SpeechRate).Samples
}

// words has Jarvis write down what the speaker played from a sample on.
func (e *ear) words(t testing.TB, from int) string {
	return newJarvis(t, "").headless().must("transcribe", save(t, "heard.wav", e.samples()[from:]))
}
