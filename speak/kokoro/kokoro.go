// Package kokoro speaks with Kokoro-82M.
package kokoro

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/onnx"
	"jarvis/speak/espeak"
)

const (
	rate      = 24000
	styleSize = 256
	styles    = 510 // one for each number of phonemes
)

// Spec says what to load.
type Spec struct {
	Library string   // onnxruntime
	Espeak  []string // the command that starts espeak-ng
	Model   string   // its tokenizer.json lies beside it
	Voice   string   // the first letter of the file's name gives its language
	Threads int
}

var languages = map[byte]string{'b': "en-gb", 'e': "es", 'f': "fr", 'h': "hi", 'i': "it", 'p': "pt-br"}

// Language is espeak's name for the voice's language.
func (v *Voice) Language() string {
	name := filepath.Base(v.spec.Voice)
	if strings.IndexByte(name, '_') == 2 && languages[name[0]] != "" {
		return languages[name[0]]
	}
	return "en-us"
}

// Voice is a loaded voice.
type Voice struct {
	model  *onnx.Model
	spec   Spec
	ids    map[string]int64
	styles []float32
}

// Load loads a voice.
func Load(spec Spec) (*Voice, error) {
	var tokenizer struct {
		Model struct{ Vocab map[string]int64 }
	}
	text, err := os.ReadFile(filepath.Join(filepath.Dir(spec.Model), "tokenizer.json"))
	if err == nil {
		err = json.Unmarshal(text, &tokenizer)
	}
	if err != nil {
		return nil, fmt.Errorf("reading Kokoro's tokenizer: %w", err)
	}
	v := &Voice{spec: spec, ids: tokenizer.Model.Vocab, styles: make([]float32, styles*styleSize)}
	data, err := os.ReadFile(spec.Voice)
	if err != nil {
		return nil, err
	}
	if _, err := binary.Decode(data, binary.LittleEndian, v.styles); err != nil {
		return nil, fmt.Errorf("%s is too short for a Kokoro voice", spec.Voice)
	}
	v.model, err = onnx.Load(onnx.Spec{
		Library: spec.Library, Model: spec.Model, Threads: spec.Threads,
		Inputs: []string{"input_ids", "style", "speed"}, Outputs: []string{"waveform"},
	})
	return v, err
}

// symbols are espeak's that Kokoro writes otherwise. The first is the Hindi flap ड़.
var symbols = strings.NewReplacer("r.", "ɽ", "ɦ", "h", "ʲ", "j", "ɬ", "l", "ɫ", "l", "tʃ", "ʧ", "dʒ", "ʤ")

// Synthesise speaks one sentence. A speed of 1 is the voice's own.
func (v *Voice) Synthesise(ctx context.Context, sentence string, speed float32) (audio.Clip, error) {
	phonemes, err := espeak.Phonemes(ctx, v.spec.Espeak, v.Language(), strings.ReplaceAll(sentence, "।", "."))
	if err != nil {
		return audio.Clip{}, err
	}
	var ids []int64
	for _, phoneme := range norm.NFD.String(symbols.Replace(phonemes)) {
		if id, known := v.ids[string(phoneme)]; known {
			ids = append(ids, id)
		}
	}
	clip := audio.Clip{Rate: rate}
	for part := range slices.Chunk(ids, styles-1) {
		out, err := v.model.Run(onnx.Tensor(slices.Concat([]int64{0}, part, []int64{0}), 1, int64(len(part)+2)),
			onnx.Tensor(v.styles[len(part)*styleSize:][:styleSize], 1, styleSize), onnx.Tensor([]float32{speed}, 1))
		if err != nil {
			return audio.Clip{}, err
		}
		clip.Samples = append(clip.Samples, out[0]...)
	}
	return clip, nil
}

// Close frees the voice.
func (v *Voice) Close() { v.model.Close() }
