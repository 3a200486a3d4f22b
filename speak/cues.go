package speak

import (
	"math"

	"jarvis/internal/base/audio"
)

// Cue is a short run of tones.
type Cue int

// The cues.
const (
	CueListening Cue = iota
	CueHeard
	CueAlarm
	CueThinking
)

var cues = map[Cue]struct {
	hertz           []float64 // 0 is a rest
	seconds, volume float64
}{
	CueListening: {[]float64{660, 990}, 0.05, 0.15},
	CueHeard:     {[]float64{990, 660}, 0.05, 0.15},
	CueThinking:  {[]float64{520, 0, 520}, 0.06, 0.1},
	CueAlarm:     {[]float64{880, 1175, 1568, 0, 880, 1175, 1568, 0}, 0.16, 0.4},
}

func (c Cue) clip() audio.Clip {
	clip, cue := audio.Clip{Rate: OutputRate}, cues[c]
	length := cue.seconds * OutputRate
	for _, hertz := range cue.hertz {
		for i := 0.0; i < length; i++ {
			envelope := math.Sin(math.Pi * i / length)
			clip.Samples = append(clip.Samples, float32(cue.volume*envelope*math.Sin(2*math.Pi*hertz*i/OutputRate)))
		}
	}
	return clip
}
