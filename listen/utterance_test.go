package listen

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// framesOf numbers each frame in its samples. The runs are of silence and of speech in turn.
func framesOf(runs ...int) (frames []frame) {
	for i, length := range runs {
		for range length {
			n := len(frames)
			samples := slices.Repeat([]float32{float32(n)}, frameSize)
			frames = append(frames, frame{at: time.Duration(n) * frameTime, samples: samples, speech: i%2 == 1})
		}
	}
	return frames
}

func utterancesOf(frames []frame, ends ending) (all []utterance) {
	cut := segmenter{ending: ends}
	for _, f := range frames {
		if u, ended := cut.add(f); ended {
			all = append(all, u)
		}
	}
	return append(all, cut.current)
}

func numbersIn(sound []float32) (numbers []int) {
	for samples := range slices.Chunk(sound, frameSize) {
		numbers = append(numbers, int(samples[0]))
	}
	return numbers
}

func TestEachFrameOfSpeechIsInOneUtteranceAndNoFrameInTwo(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(16, 1))
	for _, ends := range []ending{ofARequest, ofADictation(800 * ms), ofTalk, ofAnInterjection} {
		var runs []int
		for range 60 {
			runs = append(runs, 1+random.IntN([]int{8, 60}[random.IntN(2)]), 1+random.IntN([]int{10, 100, 1000}[random.IntN(3)]))
		}
		frames, uses := framesOf(runs...), map[int]int{}
		for _, u := range utterancesOf(frames, ends) {
			if u.to-u.from > longest+time.Minute/30 {
				t.Errorf("an utterance lasts %v", u.to-u.from)
			}
			for _, n := range numbersIn(u.sound(closest)) {
				uses[n]++
			}
		}
		for n, f := range frames {
			if uses[n] > 1 || (f.speech && uses[n] == 0) {
				t.Fatalf("frame %d, with speech %v, is used %d times", n, f.speech, uses[n])
			}
		}
	}
}

func TestSilenceAroundAndWithinACommandIsLeftOut(t *testing.T) {
	t.Parallel()
	all := utterancesOf(framesOf(100, 10, 100, 10, 100), ofARequest)
	numbers := numbersIn(all[0].sound(closest))
	margins := int((closest.lead + closest.trail) / frameTime)
	if len(all) != 1 || len(numbers) != 2*(10+margins) || numbers[0] != 100-int(closest.lead/frameTime) {
		t.Errorf("%d utterances, the first with the frames %v", len(all), numbers)
	}
}
