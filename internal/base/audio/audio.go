// Package audio holds sound as plain samples, and reads, writes and resamples it.
package audio

import (
	"math"
	"time"
)

// SpeechRate is the sample rate that recognition works at.
const SpeechRate = 16000

// Clip is mono sound, with samples from -1 to 1.
type Clip struct {
	Rate    int
	Samples []float32
}

// Duration is how long the clip plays.
func (c Clip) Duration() time.Duration {
	return time.Duration(len(c.Samples)) * time.Second / time.Duration(c.Rate)
}

// Count is the number of samples in d at SpeechRate.
func Count(d time.Duration) int { return int(d * SpeechRate / time.Second) }

// Peak is the largest magnitude among the samples.
func Peak(samples []float32) float32 {
	var peak float32
	for _, s := range samples {
		peak = max(peak, s, -s)
	}
	return peak
}

// Resample returns the clip at another rate, through a windowed sinc that keeps aliases out.
func (c Clip) Resample(rate int) Clip {
	if rate == c.Rate {
		return c
	}
	const zeroCrossings, steps = 16, 256 // the kernel's half width, and its table entries for each crossing
	kernel := make([]float32, zeroCrossings*steps+2)
	kernel[0] = 1
	for i := 1; i <= zeroCrossings*steps; i++ {
		x := math.Pi * float64(i) / steps
		kernel[i] = float32(math.Sin(x) / x * (0.5 + 0.5*math.Cos(x/zeroCrossings)))
	}
	stride := float64(c.Rate) / float64(rate)
	cutoff := 0.96 * min(1, 1/stride)
	reach := zeroCrossings / cutoff
	out := make([]float32, int(float64(len(c.Samples))/stride))
	for i := range out {
		centre := float64(i) * stride
		var sum float32
		for j := max(0, int(math.Ceil(centre-reach))); j <= min(len(c.Samples)-1, int(centre+reach)); j++ {
			sum += c.Samples[j] * kernel[int(math.Abs(float64(j)-centre)*cutoff*steps+0.5)]
		}
		out[i] = sum * float32(cutoff)
	}
	return Clip{Rate: rate, Samples: out}
}

// Mono mixes interleaved channels. Channels far quieter than the loudest are left out, since an unused input would
// only make the voice fainter.
func Mono(samples []float32, channels int) []float32 {
	if channels == 1 {
		return samples
	}
	energy := make([]float64, channels)
	var loudest float64
	for i, s := range samples {
		energy[i%channels] += float64(s * s)
		loudest = max(loudest, energy[i%channels])
	}
	var live []int
	for channel, e := range energy {
		if e >= loudest/10 {
			live = append(live, channel)
		}
	}
	mono := make([]float32, len(samples)/channels)
	for i := range mono {
		for _, channel := range live {
			mono[i] += samples[i*channels+channel] / float32(len(live))
		}
	}
	return mono
}
