package slips

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/gob"
	"io"
	"math"
	"slices"
	"sync"

	"jarvis/internal/base/writing"
)

// Model weighs each way in which some words may hold a correction against their holding none.
type Model struct {
	Weights []byte // each an int8 in steps of Scale
	Scale   float32
	// Threshold is how likely a correction must be for anything to be deleted.
	Threshold float64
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

// likeliest takes each run of markers by itself, the earliest first, and gives the odds that it marks any correction.
func (m *Model) likeliest(words []writing.Word) (best Slip, odds float64) {
	for _, slips := range Candidates(words) {
		scores := make([]float64, len(slips))
		for i, slip := range slips {
			for _, clue := range slip.Clues {
				scores[i] += float64(float32(int8(m.Weights[clue])) * m.Scale)
			}
		}
		shares, none := Shares(scores)
		if 1-none >= m.Threshold {
			return slips[slices.Index(shares, slices.Max(shares))], 1 - none
		}
	}
	return best, 0
}

// Shares turns scores into probabilities, beside that of no correction, whose score is 0.
func Shares(scores []float64) (shares []float64, none float64) {
	top := max(0, slices.Max(scores))
	none = math.Exp(-top)
	total := none
	for _, score := range scores {
		shares = append(shares, math.Exp(score-top))
		total += shares[len(shares)-1]
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares, none / total
}
