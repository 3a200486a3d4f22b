// Package classify is what the reflex has learnt: a sentence's intent, which words are its slots, and which mean nothing.
// The command in ../train makes its weights, and names the data.
package classify

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/gob"
	"io"
	"math"
	"slices"
	"sync"
)

// Model tells intents apart.
type Model struct {
	Intents   []string
	Threshold float32 // the probability from which a guess is acted on
	Scale     float32
	Weights   []byte // each an int8 in steps of Scale: for each feature, one for each intent

	Tagger Tagger
	// Idle lists, for each intent, the shapes of the words that people say around its slots, in order.
	Idle map[string][]string
}

// Guess is the likeliest intent of a text.
type Guess struct {
	Intent      string
	Probability float32
	Sure        bool
	Rivals      [2]Rival // the next likeliest
}

// Rival is an intent that a text may have instead.
type Rival struct {
	Intent      string
	Probability float32
}

//go:embed weights.gob.gz
var weights []byte

// Shipped returns the model that is built in.
var Shipped = sync.OnceValue(func() (m *Model) {
	file, err := gzip.NewReader(bytes.NewReader(weights))
	if err == nil {
		err = gob.NewDecoder(file).Decode(&m)
	}
	if err != nil {
		panic("the built-in weights are broken: " + err.Error())
	}
	return m
})

// Write writes the model in the form that is built in.
func (m *Model) Write(w io.Writer) error {
	file, _ := gzip.NewWriterLevel(w, gzip.BestCompression) // the level is valid
	if err := gob.NewEncoder(file).Encode(m); err != nil {
		return err
	}
	return file.Close()
}

// Guess classifies a text by its features.
func (m *Model) Guess(features []Feature) Guess {
	scores := make([]float32, len(m.Intents))
	for _, f := range features {
		for k, weight := range m.Weights[int(f.Index)*len(scores):][:len(scores)] {
			scores[k] += float32(int8(weight)) * m.Scale * f.Value
		}
	}
	softmax(scores)
	takeBest := func() Rival {
		best := slices.Index(scores, slices.Max(scores))
		rival := Rival{Intent: m.Intents[best], Probability: scores[best]}
		scores[best] = 0
		return rival
	}
	best := takeBest()
	rivals := [2]Rival{takeBest(), takeBest()}
	return Guess{Intent: best.Intent, Probability: best.Probability, Sure: best.Probability >= m.Threshold, Rivals: rivals}
}

func softmax(scores []float32) {
	top, sum := slices.Max(scores), float32(0)
	for k := range scores {
		scores[k] = float32(math.Exp(float64(scores[k] - top)))
		sum += scores[k]
	}
	for k := range scores {
		scores[k] /= sum
	}
}
