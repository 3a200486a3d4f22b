package classify

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// Example is a labelled text.
type Example struct {
	Intent   string
	Features []Feature
	// Also are intents that may be right too, each with how likely that is beside Intent's 1. What the model has learnt from
	// the other examples decides among them.
	Also map[string]float32
}

const (
	epochs, averaged = 10, 5 // the weights are the mean of those after each of the last few

	gramStep, meaningStep = 0.12, 0.06
	damping               = 1e-4  // keeps AdaGrad's first steps from being all of one size
	settled               = 0.005 // an error below this changes no weight, which so mostly stay at zero
	dropped               = 0.25  // the share of an example's n-grams that each pass leaves out, as a new sentence would lack them
	// mostWeights are kept, the largest, so that the file stays under 2 MB.
	mostWeights = 750_000
)

// Fit trains a model by AdaGrad. The same examples always give the same model. Its threshold is left at 0.
func Fit(examples []Example) *Model {
	m := &Model{}
	for _, e := range examples {
		m.Intents = append(slices.AppendSeq(m.Intents, maps.Keys(e.Also)), e.Intent)
	}
	slices.Sort(m.Intents)
	m.Intents = slices.Compact(m.Intents)
	n := len(m.Intents)
	weights, squares, mean := make([]float32, Width*n), make([]float32, Width*n), make([]float32, Width*n)
	random := rand.New(rand.NewPCG(1, 1))
	isDropped := func(f Feature) bool { return f.Index < buckets && random.Float32() < dropped }
	for epoch := range epochs {
		for _, i := range random.Perm(len(examples)) {
			features := slices.DeleteFunc(slices.Clone(examples[i].Features), isDropped)
			descend(weights, squares, features, m.errors(weights, features, examples[i]))
		}
		for at := 0; at < len(mean) && epoch >= epochs-averaged; at++ {
			mean[at] += weights[at] / averaged
		}
	}
	m.Scale, m.Weights = quantise(mean, mostWeights)
	return m
}

// descend takes one step against the errors, which is shorter for a weight that has moved much before.
func descend(weights, squares []float32, features []Feature, errors []float32) {
	for k, e := range errors {
		if e < settled && e > -settled {
			continue
		}
		for _, f := range features {
			at, gradient, step := int(f.Index)*len(errors)+k, e*f.Value, float32(gramStep)
			if f.Index >= buckets {
				step = meaningStep
			}
			squares[at] += gradient * gradient
			weights[at] -= step * gradient / float32(math.Sqrt(float64(squares[at]+damping)))
		}
	}
}

// errors gives how much too likely the weights find each intent.
func (m *Model) errors(weights []float32, features []Feature, e Example) []float32 {
	errors := make([]float32, len(m.Intents))
	for _, f := range features {
		row := weights[int(f.Index)*len(errors):][:len(errors)]
		for k := range errors {
			errors[k] += row[k] * f.Value
		}
	}
	softmax(errors)
	const least = 1e-12
	wanted, sum := make([]float32, len(errors)), float32(0)
	for k, intent := range m.Intents {
		if intent == e.Intent {
			wanted[k] = errors[k] + least
		} else if e.Also != nil {
			wanted[k] = errors[k] * e.Also[intent]
		}
		sum += wanted[k]
	}
	for k := range errors {
		errors[k] -= wanted[k] / sum
	}
	return errors
}

// quantise makes an int8 of each weight, and a zero of all but the largest.
func quantise(weights []float32, most int) (scale float32, steps []byte) {
	sizes := []float32{math.SmallestNonzeroFloat32}
	for _, weight := range weights {
		if weight != 0 {
			sizes = append(sizes, max(weight, -weight))
		}
	}
	slices.Sort(sizes)
	least := sizes[max(0, len(sizes)-most)]
	scale, steps = sizes[len(sizes)-1]/math.MaxInt8, make([]byte, len(weights))
	for i, weight := range weights {
		if weight >= least || weight <= -least {
			steps[i] = byte(int8(math.Round(float64(weight / scale))))
		}
	}
	return scale, steps
}
