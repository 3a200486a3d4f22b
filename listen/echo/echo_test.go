package echo

import (
	"math"
	"math/rand/v2"
	"testing"
)

// babble is coloured noise in syllables.
func babble(random *rand.Rand, n int) []float32 {
	samples, level, loudness := make([]float32, n), 0.0, 0.0
	for i := range samples {
		if i%2400 == 0 {
			loudness = random.Float64()
		}
		level = 0.8*level + 0.1*random.NormFloat64()
		samples[i] = float32(level * loudness * math.Sin(math.Pi*float64(i%2400)/2400))
	}
	return samples
}

func energy(samples []float32) (sum float64) {
	for _, s := range samples {
		sum += float64(s * s)
	}
	return sum
}

func TestTheEchoGoesAndTheUserStays(t *testing.T) {
	t.Parallel()
	for _, delay := range []int{300, 2000, 5000} {
		random := rand.New(rand.NewPCG(1, uint64(delay)))
		played, heard := babble(random, 64000), make([]float32, 48000)
		for reflection := range 200 { // a room that dies away in a quarter of a second
			lag, gain := 0, 0.8
			if reflection > 0 {
				lag = 40 + random.IntN(4000)
				gain = 0.15 * random.NormFloat64() * math.Exp(-float64(lag)/580)
			}
			for i := range heard {
				heard[i] += float32(gain) * played[16000+i-delay-lag]
			}
		}
		if left := 10 * math.Log10(energy(Remove(heard, played))/energy(heard)); left > -25 {
			t.Errorf("with a delay of %d, the echo is only %.0f dB down", delay, left)
		}
		user := babble(random, 7200)
		for i, s := range user {
			heard[36000+i] += s
		}
		kept := energy(Remove(heard, played)[36000:][:len(user)]) / energy(user)
		if kept < 0.3 || kept > 1.2 {
			t.Errorf("with a delay of %d, the user's voice has %.2f of its energy", delay, kept)
		}
	}
}

func TestAWordThatIsOnlyLikeOneThatWasPlayedIsLeftAlone(t *testing.T) {
	t.Parallel()
	played, heard := babble(rand.New(rand.NewPCG(2, 2)), 64000), make([]float32, 32000)
	copy(heard[19200:26400], played[48000:])
	kept := energy(Remove(heard, played)[19200:26400]) / energy(heard)
	if kept != 1 {
		t.Errorf("the word has %.2f of its energy", kept)
	}
}
