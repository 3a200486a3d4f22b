// Package parakeet turns speech into words with NVIDIA's Parakeet, through whisper.cpp's libparakeet, in this process.
package parakeet

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"

	"jarvis/internal/base/spoken"
	"jarvis/listen"
	"jarvis/listen/internal/ggml"
)

// Traits are those of parakeet-tdt-0.6b-v3, which finds the language by itself and takes no prompt.
var Traits = listen.Traits{
	Languages: strings.Fields("en bg cs da de el es et fi fr hr hu it lt lv mt nl pl pt ro ru sk sl sv uk"),
	Glances:   true, HasRivals: true,
}

// Spec says what to load.
type Spec struct {
	Libraries, Backends string // folders of the engines
	Model               string
	Threads             int
}

// Model is a loaded model. It is a listen.Recogniser, and may be used from several goroutines.
type Model struct {
	weights    weights
	vocabulary *vocabulary
	threads    int

	mu     sync.Mutex
	closed bool
	passes sync.WaitGroup
	busy   atomic.Int32 // the passes that are under way, wanted or not
}

// Available reports whether a folder of engines has libparakeet.
func Available(libraries string) bool { return ggml.Has(libraries, "parakeet") }

// Load loads a model in libparakeet's format.
func Load(spec Spec) (*Model, error) {
	if err := ggml.Start(spec.Libraries, spec.Backends, "parakeet", hush); err != nil {
		return nil, err
	}
	w, loaded := loadWeights(spec.Model)
	if !loaded {
		return nil, replies.Say("not_loaded").Text("file", spec.Model).OrRun("jarvis models remove NAME").Err()
	}
	return &Model{weights: w, vocabulary: newVocabulary(w.pieces()), threads: spec.Threads}, nil
}

// Close frees the model, once the passes that are under way have ended.
func (m *Model) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		m.closed = true
		m.passes.Wait()
		m.weights.free()
	}
}

// Traits implements listen.Recogniser.
func (*Model) Traits() listen.Traits { return Traits }

// Recognise implements listen.Recogniser.
func (m *Model) Recognise(ctx context.Context, speech []float32, options listen.Options) (heard.Words, error) {
	if len(speech) == 0 || (options.Glance && m.busy.Load() > 0) || (options.Doubted != nil && !options.Doubted.Contested) {
		return nil, nil
	}
	d, other := &decoder{choose: freely}, &rival{}
	if options.Doubted != nil {
		other.doubted, d.choose = *options.Doubted, other.choose
	}
	err := m.decode(ctx, fitted(speech, options.Spare), d, options.Glance)
	if err != nil || (options.Doubted != nil && !other.found) {
		return nil, err
	}
	return slices.DeleteFunc(d.words, func(w heard.Word) bool { return strings.Trim(w.Text, ".,?!") == "" }), nil
}

// Weigh implements listen.Recogniser. Each answer takes a pass, so only its first spelling is tried.
func (m *Model) Weigh(ctx context.Context, speech []float32, answers []heard.Answer) ([]float64, error) {
	odds := make([]float64, len(answers))
	for i, answer := range answers {
		text := &dictated{rest: strings.Join(strings.FieldsFunc(strings.ToLower(spoken.InWords(answer[0])), isNotSaid), "")}
		if err := m.decode(ctx, fitted(speech, 0), &decoder{choose: text.choose}, false); err != nil {
			return nil, err
		}
		odds[i] = text.odds
		if text.rest != "" {
			odds[i] = math.Inf(-1)
		}
	}
	return odds, nil
}

func isNotSaid(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' }

// The spectrogram has a column for each hop and one more, and a frame takes eight columns.
const hop, frameSize = audio.SpeechRate / 100, 8 * hop

// stride is the frames that ggml multiplies at once. Each one that is left over takes as long as two.
const stride = 4 * frameSize

// fitted makes speech a whole number of strides, if leaving out no more than spare samples at its start does that.
// It is never less than one, which the spectrogram's normalisation needs.
func fitted(speech []float32, spare int) []float32 {
	if len(speech) < stride {
		return slices.Concat(speech, make([]float32, stride-1-len(speech)))
	}
	if over := len(speech)%stride + 1; over <= spare {
		return speech[over:]
	}
	return speech
}

func (m *Model) decode(ctx context.Context, speech []float32, d *decoder, glance bool) error {
	d.vocabulary, d.frames = m.vocabulary, len(speech)/frameSize+1
	m.mu.Lock()
	if m.closed {
		m.mu.Unlock()
		return replies.Say("unloaded").Err()
	}
	m.passes.Add(1)
	m.busy.Add(1)
	m.mu.Unlock()
	threads := m.threads
	if glance {
		threads = max(1, threads/2)
	}
	return ggml.Run(ctx, glance, func() error {
		defer m.passes.Done()
		defer m.busy.Add(-1)
		space, err := m.weights.newWorkspace()
		if err != nil {
			return err
		}
		defer space.free()
		return m.weights.run(ctx, space, speech, threads, d)
	})
}
