// Package audio holds sound as plain samples, and reads, writes and resamples it.
package audio

import "time"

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
