package audio

import (
	"math"
	"testing"
)

// departure is the largest difference between two clips, away from their ends, in decibels of a tone's level.
func departure(got, want Clip) float64 {
	const margin, level = 200, 0.5
	var worst float64
	for i := margin; i < len(want.Samples)-margin; i++ {
		worst = max(worst, math.Abs(float64(got.Samples[i]-want.Samples[i])))
	}
	return 20 * math.Log10(worst/level)
}

func TestResamplingKeepsTheLevelTimingAndLengthOfSpeech(t *testing.T) {
	t.Parallel()
	for _, rates := range [][2]int{{44100, SpeechRate}, {48000, SpeechRate}, {22050, 24000}, {22050, 48000}} {
		from, to := rates[0], rates[1]
		for _, hz := range []float64{300, 4000, 6000} {
			got, want := tone(hz, from).Resample(to), tone(hz, to)
			if lost := len(want.Samples) - len(got.Samples); lost < 0 || lost > 2 {
				t.Fatalf("from %d to %d Hz: %d samples, want %d", from, to, len(got.Samples), len(want.Samples))
			}
			if decibels := departure(got, want); decibels > -40 {
				t.Errorf("from %d to %d Hz, a tone of %v Hz is off by %.0f dB", from, to, hz, decibels)
			}
		}
	}
}

func TestResamplingKeepsAliasesOut(t *testing.T) {
	t.Parallel()
	silence := tone(0, SpeechRate)
	for _, from := range []int{44100, 48000} {
		for _, hz := range []float64{9000, 10000, 12000} {
			if decibels := departure(tone(hz, from).Resample(SpeechRate), silence); decibels > -45 {
				t.Errorf("from %d Hz, a tone of %v Hz came through at %.0f dB", from, hz, decibels)
			}
		}
	}
}
