// Package vad tells speech from other sound, with Silero.
package vad

import (
	"jarvis/internal/base/audio"
	"jarvis/internal/base/onnx"
)

const (
	frame   = 512
	history = 64 // Silero sees each frame together with the samples just before it
)

// Silero is the loaded model. It serves any number of streams at once.
type Silero struct{ model *onnx.Model }

// Load loads the model with the given onnxruntime.
func Load(library, path string) (*Silero, error) {
	model, err := onnx.Load(onnx.Spec{
		Library: library, Model: path, Threads: 1,
		Inputs: []string{"input", "state", "sr"}, Outputs: []string{"output", "stateN"},
	})
	if err != nil {
		return nil, err
	}
	return &Silero{model}, nil
}

// Stream returns a function that gives the probability of speech in each successive frame of 512 samples.
func (s *Silero) Stream() func(samples []float32) (float32, error) {
	state, window := make([]float32, 2*128), make([]float32, history+frame)
	return func(samples []float32) (float32, error) {
		copy(window, window[frame:])
		copy(window[history:], samples)
		out, err := s.model.Run(onnx.Tensor(window, 1, history+frame), onnx.Tensor(state, 2, 1, 128), onnx.Tensor([]int64{audio.SpeechRate}))
		if err != nil {
			return 0, err
		}
		state = out[1]
		return out[0][0], nil
	}
}

// Close frees the model.
func (s *Silero) Close() { s.model.Close() }
