// Package whisper turns speech into text with whisper.cpp, in this process.
package whisper

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	bindings "github.com/ggerganov/whisper.cpp/bindings/go"

	"jarvis/internal/base/audio"
	"jarvis/listen/internal/ggml"
)

// The encoder sees 50 positions a second. A fitted window is the speech and a margin, and no smaller than the size below
// which short commands are misheard more often. Hinglish needs more, and so does a lone word, with no neighbours to be told by.
const (
	samplesPerPosition = audio.SpeechRate / 50
	windowMargin       = 128
	smallestWindow     = 256
	loneWord           = 55 // positions of speech
	saferWindow        = 320
	wholeWindow        = 1500
)

// Spec says what to load.
type Spec struct {
	Libraries, Backends string // folders of the engines
	Model               string
	Threads             int
}

// Options steer one transcription.
type Options struct {
	Full bool   // use the whole window from the start
	Hint string // words to expect; given only to the whole window, since a prompt derails a fitted one
	// Roman keeps to Roman letters. Style is a prompt for every window, which shows a model how Hinglish is written.
	Roman bool
	Style string
}

// Model is a loaded speech model.
type Model struct {
	native  *bindings.Context
	threads int
}

// running serialises all models, since the bindings keep their callbacks in maps with no lock.
var running = make(chan struct{}, 1)

// alone calls f once no other model is at work. It waits for f even if ctx ends, since the next would have to.
func (m *Model) alone(ctx context.Context, f func() error) error {
	select {
	case running <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-running }()
	if m.native == nil {
		return replies.Say("unloaded").Err()
	}
	return ggml.Run(context.Background(), false, f)
}

// Load loads a ggml model.
func Load(spec Spec) (*Model, error) {
	if err := ggml.Start(spec.Libraries, spec.Backends, "whisper", hush); err != nil {
		return nil, err
	}
	native := load(spec.Model)
	if native == nil {
		return nil, replies.Say("not_loaded").Text("file", spec.Model).OrRun("jarvis models remove NAME").Err()
	}
	return &Model{native: native, threads: spec.Threads}, nil
}

// Features names the CPU features that the loaded variant uses.
func Features() string { return bindings.Whisper_print_system_info() }

// Close frees the model, once a transcription that is under way has ended.
func (m *Model) Close() {
	_ = m.alone(context.Background(), func() error { // it fails if the model is closed already
		m.native.Whisper_free()
		m.native = nil
		return nil
	})
}

// Transcribe returns the words in speech, which is cut closely and at audio.SpeechRate. It tries a window fitted to the
// speech, and the whole window if that result is doubtful.
func (m *Model) Transcribe(ctx context.Context, speech []float32, options Options) (string, error) {
	r, err := m.transcribe(ctx, speech, options)
	return r.words(), err
}

func (m *Model) transcribe(ctx context.Context, speech []float32, options Options) (result, error) {
	window := fitted(speech, options)
	if !options.Full && window < wholeWindow {
		first, err := m.pass(ctx, speech, window, options)
		if err != nil || !first.doubtful() {
			return first, err
		}
	}
	return m.pass(ctx, speech, wholeWindow, options)
}

func fitted(speech []float32, options Options) int {
	positions := len(speech) / samplesPerPosition
	least := smallestWindow
	if positions <= loneWord || options.Roman {
		least = saferWindow
	}
	return min(wholeWindow, max(least, positions+windowMargin))
}

// Skim takes the fitted window's result however doubtful it is, with the mean log-probability of its tokens.
func (m *Model) Skim(ctx context.Context, speech []float32, options Options) (text string, logProbability float64, err error) {
	r, err := m.pass(ctx, speech, fitted(speech, options), options)
	return r.words(), r.logProbability, err
}

func (m *Model) params() bindings.Params {
	params := m.native.Whisper_full_default_params(bindings.SAMPLING_GREEDY)
	params.SetThreads(m.threads)
	params.SetPrintProgress(false)
	params.SetPrintTimestamps(false)
	params.SetNoContext(true)
	return params
}

// padded is at least a second long, as whisper.cpp needs.
func padded(speech []float32) []float32 {
	return slices.Concat(speech, make([]float32, max(0, audio.Count(1100*time.Millisecond)-len(speech))))
}

func (m *Model) pass(ctx context.Context, speech []float32, window int, options Options) (r result, err error) {
	if len(speech) == 0 {
		return result{}, nil // the bindings would panic
	}
	err = m.alone(ctx, func() (err error) {
		r, err = m.run(ctx, speech, window, options)
		return err
	})
	return r, err
}

func (m *Model) run(ctx context.Context, speech []float32, window int, options Options) (result, error) {
	if err := ctx.Err(); err != nil {
		return result{}, err
	}
	params, prompt := m.params(), strings.TrimSpace(options.Hint+" "+options.Style)
	positions, closing, limit := len(speech)/samplesPerPosition, 0, 0
	if window < wholeWindow {
		closing, limit = max(1, positions-40), 8+positions/7 // nobody says seven tokens a second for long
		prompt = options.Style
		params.SetAudioCtx(window)
		params.SetSingleSegment(true)
		params.SetMaxTokensPerSegment(limit)
		params.SetTemperatureFallback(0)
	}
	defer steer(ctx, &params, prompt, options.Roman, closing)()
	if err := m.native.Whisper_full(params, padded(speech), nil, nil, nil); err != nil {
		if ctx.Err() != nil {
			return result{}, ctx.Err()
		}
		return result{}, replies.Say("failed").Because(err).Err()
	}
	return m.collect(limit), nil
}

func (m *Model) collect(limit int) result {
	var r result
	var text strings.Builder
	for segment := range m.native.Whisper_full_n_segments() {
		text.WriteString(m.native.Whisper_full_get_segment_text(segment))
		r.noSpeech = noSpeechProbability(m.native, segment)
		count := m.native.Whisper_full_n_tokens(segment)
		r.cutOff = limit > 0 && count >= limit
		for i := range count {
			if m.native.Whisper_full_get_token_id(segment, i) < m.native.Whisper_token_eot() {
				t := token{m.native.Whisper_full_get_token_text(segment, i), float64(m.native.Whisper_full_get_token_p(segment, i))}
				r.tokens, r.logProbability = append(r.tokens, t), r.logProbability+math.Log(t.probability)
			}
		}
	}
	r.text, r.logProbability = text.String(), r.logProbability/float64(max(1, len(r.tokens)))
	return r
}
