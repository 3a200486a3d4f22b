package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/agnivade/levenshtein"

	"jarvis/internal/base/spoken"
)

type transcript struct {
	File, Text, Ask, Model string
	MS                     float64
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// transcripts are the true words of each recording, by its name.
func transcripts(t testing.TB) map[string]string {
	table, _ := os.ReadFile(shared(t, "speech/transcripts.tsv"))
	said := map[string]string{}
	for line := range strings.Lines(string(table)) {
		file, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		said[file] = text
	}
	return said
}

func recordings(t testing.TB, pattern string) []string {
	files, _ := filepath.Glob(filepath.Join(shared(t, filepath.Dir(pattern)), filepath.Base(pattern)))
	return files
}

// wordErrors counts the words that differ. Case, punctuation and how a number is written do not count.
func wordErrors(said, heard string) (wrong, words int) {
	letters := map[string]rune{}
	spell := func(text string) (spelt []rune) { // a letter for each word
		for word := range strings.FieldsSeq(spoken.Plain(text)) {
			if letters[word] == 0 {
				letters[word] = 'A' + rune(len(letters))
			}
			spelt = append(spelt, letters[word])
		}
		return spelt
	}
	want := spell(said)
	return levenshtein.ComputeDistance(string(want), string(spell(heard))), len(want)
}

// score gives the median time and the word error, in percent.
func score(t testing.TB, heard []transcript) (ms, wordError float64) {
	said := transcripts(t)
	var times []float64
	var wrong, words int
	for _, h := range heard {
		errors, length := wordErrors(said[filepath.Base(h.File)], h.Text)
		times = append(times, h.MS)
		wrong += errors
		words += length
	}
	return median(times), 100 * float64(wrong) / float64(words)
}

func (j *jarvis) transcribe(files []string, flags ...string) []transcript {
	return jsonLines[transcript](j.t, j.must(slices.Concat([]string{"transcribe", "--json"}, flags, files)...))
}

var peerThreads = fmt.Sprint(min(runtime.NumCPU(), 4))

// peerHears has faster-whisper transcribe the files.
func peerHears(b *testing.B, files []string) []transcript {
	model := os.Getenv("JARVIS_PEER")
	if model == "" {
		b.Skip("JARVIS_PEER must name the folder of faster-whisper's model")
	}
	peer := exec.Command("python3", slices.Concat([]string{"testdata/peer.py", model, peerThreads}, files)...)
	peer.Env = append(os.Environ(), "ORT_DISABLE_TELEMETRY=1")
	o := capture(b, peer)
	if o.code != 0 {
		b.Fatal(o.err)
	}
	return jsonLines[transcript](b, o.out)
}

// BenchmarkWordError has faster-whisper and Jarvis hear all the recordings.
func BenchmarkWordError(b *testing.B) {
	j := newJarvis(b, "").headless()
	var theirs, ours []transcript
	for kind, pattern := range map[string]string{"commands": "command_*", "words": "word_*", "sentences": "[al]*.wav"} {
		files := recordings(b, "speech/"+pattern)
		peer, own := peerHears(b, files), j.transcribe(files)
		_, peerError := score(b, peer)
		_, ownError := score(b, own)
		b.Logf("%s: %.1f%% against the peer's %.1f%%", kind, ownError, peerError)
		theirs, ours = append(theirs, peer...), append(ours, own...)
	}
	_, peerError := score(b, theirs)
	_, ownError := score(b, ours)
	report(b, peerError, "peer-%error")
	report(b, ownError, "own-%error")
	report(b, ownError/peerError, "own/peer")
}

// BenchmarkPeer has faster-whisper and Jarvis take turns on the recorded commands.
func BenchmarkPeer(b *testing.B) {
	files := recordings(b, "speech/command_*")
	j := newJarvis(b, "listen.threads = "+peerThreads).headless()
	var theirs, ours []transcript
	var toAction []float64
	for range 3 {
		theirs, ours = append(theirs, peerHears(b, files)...), append(ours, j.transcribe(files)...)
		for _, stage := range jsonLines[struct {
			Stage  string
			Median float64 `json:"median_ms"`
		}](b, j.must(append([]string{"bench", "--json", "--rounds=1"}, files...)...)) {
			if stage.Stage == "release to action" {
				toAction = append(toAction, stage.Median)
			}
		}
	}
	peerTime, peerError := score(b, theirs)
	ownTime, ownError := score(b, ours)
	for unit, value := range map[string]float64{
		"peer-ms": peerTime, "peer-%error": peerError, "own-ms": ownTime, "own-%error": ownError,
		"times-faster": peerTime / ownTime, "action-ms": median(toAction), "action/peer": median(toAction) / peerTime,
	} {
		report(b, value, unit)
	}
}
