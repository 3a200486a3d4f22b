package listen

import (
	"slices"
	"testing"
)

func TestAQuietRoomIsNotExaminedAndAVoiceInItIs(t *testing.T) {
	t.Parallel()
	asked := 0
	detect := sparing(func(frame []float32) (float32, error) {
		asked++
		return frame[0], nil
	})
	for range 1000 {
		detect(slices.Repeat([]float32{0.01}, frameSize))
	}
	p, _ := detect(slices.Repeat([]float32{0.6}, frameSize))
	if asked != settled+1 || p != 0.6 {
		t.Errorf("%v after %d questions", p, asked)
	}
}
