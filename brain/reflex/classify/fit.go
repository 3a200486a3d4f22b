package classify

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Example is a labelled text.
type Example struct {
	Intent   string
	Features []Feature
}

const (
	epochs   = 12
	stepSize = 0.5
	damping  = 0.01 // keeps AdaGrad's first steps from being all of one size
)

// Fit trains a model by AdaGrad. The same examples always give the same model. Its threshold is left at 0.
func Fit(examples []Example) *Model {
	m := &Model{}
	for _, e := range examples {
		m.Intents = append(m.Intents, e.Intent)
	}
	slices.Sort(m.Intents)
	m.Intents = slices.Compact(m.Intents)
	n := len(m.Intents)
	weights, squares, errors := make([]float32, Width*n), make([]float32, Width*n), make([]float32, n)
	random := rand.New(rand.NewPCG(1, 1))
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			clear(errors)
			for _, f := range examples[i].Features {
				for k, weight := range weights[int(f.Index)*n:][:n] {
					errors[k] += weight * f.Value
				}
			}
			softmax(errors)
			errors[slices.Index(m.Intents, examples[i].Intent)]--
			for k, e := range errors {
				if e < 1e-3 && e > -1e-3 {
					continue
				}
				for _, f := range examples[i].Features {
					at, gradient := int(f.Index)*n+k, e*f.Value
					squares[at] += gradient * gradient
					weights[at] -= stepSize * gradient / float32(math.Sqrt(float64(squares[at]+damping)))
				}
			}
		}
	}
	m.Scale, m.Weights = max(slices.Max(weights), -slices.Min(weights))/127, make([]byte, len(weights))
	for i, weight := range weights {
		m.Weights[i] = byte(int8(math.Round(float64(weight / m.Scale))))
	}
	return m
}
