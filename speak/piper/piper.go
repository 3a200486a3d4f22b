// Package piper speaks with a Piper voice.
package piper

import (
	"context"
	"encoding/json"
	"fmt"

	"golang.org/x/text/unicode/norm"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/onnx"
	"jarvis/internal/base/textfile"
	"jarvis/speak/espeak"
)

// Spec says what to load.
type Spec struct {
	Library string   // onnxruntime
	Espeak  []string // the command that starts espeak-ng
	Model   string   // its description lies beside it, with .json added
	Threads int
}

type description struct {
	Audio struct {
		Rate int `json:"sample_rate"`
	} `json:"audio"`
	Espeak struct {
		Voice string `json:"voice"`
	} `json:"espeak"`
	Inference struct {
		Noise  float32 `json:"noise_scale"`
		Length float32 `json:"length_scale"`
		Width  float32 `json:"noise_w"`
	} `json:"inference"`
	IDs      map[string][]int64 `json:"phoneme_id_map"`
	Speakers int                `json:"num_speakers"`
}

// Voice is a loaded voice.
type Voice struct {
	model  *onnx.Model
	about  description
	espeak []string
}

// Load loads a voice.
func Load(spec Spec) (*Voice, error) {
	v := &Voice{espeak: spec.Espeak}
	text, err := textfile.Read(spec.Model + ".json")
	if err != nil {
		return nil, err
	}
	if json.Unmarshal(text, &v.about) != nil || v.about.Audio.Rate <= 0 || len(v.about.IDs) == 0 {
		return nil, fmt.Errorf("%s.json does not describe a Piper voice", spec.Model)
	}
	inputs := []string{"input", "input_lengths", "scales"}
	if v.about.Speakers > 1 {
		inputs = append(inputs, "sid")
	}
	v.model, err = onnx.Load(onnx.Spec{
		Library: spec.Library, Model: spec.Model, Threads: spec.Threads,
		Inputs: inputs, Outputs: []string{"output"},
	})
	if err != nil {
		return nil, err
	}
	return v, nil
}

// Language is espeak's name for the voice's language.
func (v *Voice) Language() string { return v.about.Espeak.Voice }

// Synthesise speaks one sentence. A speed of 1 is the voice's own.
func (v *Voice) Synthesise(ctx context.Context, sentence string, speed float32) (audio.Clip, error) {
	phonemes, err := espeak.Phonemes(ctx, v.espeak, v.about.Espeak.Voice, sentence)
	if err != nil {
		return audio.Clip{}, err
	}
	var ids []int64
	for _, phoneme := range "^" + norm.NFD.String(phonemes) {
		if id, known := v.about.IDs[string(phoneme)]; known {
			ids = append(append(ids, id...), v.about.IDs["_"]...)
		}
	}
	ids = append(ids, v.about.IDs["$"]...)

	scales, n := v.about.Inference, int64(len(ids))
	inputs := []onnx.Input{
		onnx.Tensor(ids, 1, n),
		onnx.Tensor([]int64{n}, 1),
		onnx.Tensor([]float32{scales.Noise, scales.Length / speed, scales.Width}, 3),
	}
	if v.about.Speakers > 1 {
		inputs = append(inputs, onnx.Tensor([]int64{0}, 1))
	}
	out, err := v.model.Run(inputs...)
	if err != nil {
		return audio.Clip{}, err
	}
	return audio.Clip{Rate: v.about.Audio.Rate, Samples: out[0]}, nil
}

// Close frees the voice.
func (v *Voice) Close() { v.model.Close() }
