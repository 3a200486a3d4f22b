package audio

import (
	"math"
	"slices"
	"sync"
)

const (
	zeroCrossings = 16  // the kernel's half width
	kernelSteps   = 256 // its entries for each crossing
)

// kernel is one half of a sinc under a Hann window.
var kernel = sync.OnceValue(func() []float32 {
	table := make([]float32, zeroCrossings*kernelSteps+2)
	table[0] = 1
	for i := 1; i <= zeroCrossings*kernelSteps; i++ {
		x := math.Pi * float64(i) / kernelSteps
		table[i] = float32(math.Sin(x) / x * (0.5 + 0.5*math.Cos(x/zeroCrossings)))
	}
	return table
})

// Resample returns the clip at another rate, through a windowed sinc that keeps aliases out. miniaudio's resampler
// would not serve: it interpolates linearly, which leaves aliases and images some 40 dB louder.
func (c Clip) Resample(rate int) Clip {
	if rate == c.Rate {
		return c
	}
	weights := kernel()
	stride := float64(c.Rate) / float64(rate)
	cutoff := 0.96 * min(1, 1/stride)
	reach := zeroCrossings / cutoff
	out := make([]float32, int(float64(len(c.Samples))/stride))
	for i := range out {
		centre := float64(i) * stride
		first := max(0, int(math.Ceil(centre-reach)))
		last := min(len(c.Samples)-1, int(centre+reach))
		var sum float32
		for j := first; j <= last; j++ {
			sum += c.Samples[j] * weights[int(math.Abs(float64(j)-centre)*cutoff*kernelSteps+0.5)]
		}
		out[i] = sum * float32(cutoff)
	}
	return Clip{Rate: rate, Samples: out}
}

// Resampling turns a stream of whole seconds into one at SpeechRate, with no seam between them.
func Resampling(read func() (Clip, error)) func() ([]float32, error) {
	const parts = 25 // of a second, of which one on each side is more than the kernel reaches, and whole at every usual rate
	var before []float32
	next, nextErr := read()
	return func() ([]float32, error) {
		now, err := next, nextErr
		if err != nil {
			return nil, err
		}
		next, nextErr = read()
		margin := now.Rate / parts
		padded := Clip{Rate: now.Rate, Samples: slices.Concat(before, now.Samples, next.Samples[:min(margin, len(next.Samples))])}
		out := padded.Resample(SpeechRate).Samples
		from := len(before) * SpeechRate / now.Rate
		before = now.Samples[max(0, len(now.Samples)-margin):]
		return out[min(from, len(out)):min(len(out), from+len(now.Samples)*SpeechRate/now.Rate)], nil
	}
}
