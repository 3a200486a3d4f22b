package listen

import (
	"cmp"
	"math"
	"slices"
	"time"

	"jarvis/internal/base/audio"
)

// This file is the one place that decides where speech ends.

const (
	// finished is the silence after which a word or a phrase is over.
	finished = 6 * frameTime
	// gap is the silence that parts two utterances of people who are talking.
	gap = 300 * time.Millisecond
	// breath is the shortest silence that lies between words, and not within one.
	breath = 160 * time.Millisecond
	// Past long, any utterance ends at a breath. At longest it is cut where it is quietest. A recogniser's memory
	// grows with the length.
	long, longest = 10 * time.Second, 20 * time.Second
	never         = time.Duration(math.MaxInt64)
)

// margins are the sound that is taken before and after speech.
type margins struct{ lead, trail time.Duration }

var (
	// Recognition takes the closest, since its time follows the length. It may leave out all of their lead but the least.
	closest, leastLead = margins{13 * frameTime, 4 * frameTime}, 5 * frameTime
	// In noise Silero finds a word late and loses it early, so the name and a second look take more.
	wide, widest = margins{13 * frameTime, 10 * frameTime}, margins{22 * frameTime, 16 * frameTime}
)

// ending gives the pause that ends an utterance of some length.
type ending func(length time.Duration) time.Duration

// promising is the pause at which an utterance may have ended, so that its recognition is worth beginning. A wrong guess
// at a long one costs more.
func promising(length time.Duration) time.Duration {
	if length < shortSound {
		return closest.trail
	}
	return finished
}

// ofARequest keeps a command whole across any pause. A longer request is recognised in parts, so that only the last is
// left to do when the user has finished.
func ofARequest(length time.Duration) time.Duration {
	switch {
	case length < long/2:
		return never
	case length < long:
		return 2 * gap
	}
	return breath
}

func ofADictation(pause time.Duration) ending {
	return func(length time.Duration) time.Duration {
		if length < long {
			return pause
		}
		return breath
	}
}

// ofTalk wants a longer pause once someone has talked past the opening, since their next clause is seldom for Jarvis.
func ofTalk(length time.Duration) time.Duration {
	if length < opening-gap {
		return gap
	}
	return 2 * gap
}

func ofAnInterjection(time.Duration) time.Duration { return finished }

// utterance is speech, with the frames around it.
type utterance struct {
	frames    []frame
	from, to  time.Duration // where the speech lies in the stream; equal if there is none
	continues bool          // the one before it was cut in mid-speech
	supposed  bool          // no speech was found, and all of the sound is taken for it
}

func (u utterance) hasSpeech() bool { return u.to > u.from }

func (u utterance) isFaint() bool {
	return !slices.ContainsFunc(u.frames, func(f frame) bool { return f.sure })
}

// sound returns the speech with margins. It leaves out the rest of any silence, also in the middle.
func (u utterance) sound(m margins) []float32 {
	near := make([]bool, len(u.frames))
	for i, f := range u.frames {
		for j := max(0, i-int(m.lead/frameTime)); f.speech && j <= min(len(near)-1, i+int(m.trail/frameTime)); j++ {
			near[j] = true
		}
	}
	var frames []frame
	for i, f := range u.frames {
		if near[i] {
			frames = append(frames, f)
		}
	}
	return joined(frames)
}

// spare is how many samples at the start of the closest sound a recogniser may leave out.
func (u utterance) spare() int {
	return audio.Count(max(0, min(closest.lead, u.from-u.frames[0].at)-leastLead))
}

// segmenter cuts a stream into utterances. No frame of speech is in two of them, or in none.
type segmenter struct {
	ending  ending
	current utterance
	at      time.Duration // the end of the last frame
	spoke   time.Duration // and of the last that had speech; 0 if none had
	first   []frame       // the start of the stream, for as long as it is short and has no speech
}

// add takes the next frame, and returns the utterance that it has ended, if any.
func (s *segmenter) add(f frame) (ended utterance, found bool) {
	u := &s.current
	u.frames, s.at = append(u.frames, f), f.end()
	if f.speech {
		if !u.hasSpeech() {
			u.from = f.at
		}
		u.to, s.spoke = f.end(), f.end()
	}
	if s.spoke == 0 && time.Duration(len(s.first))*frameTime <= shortSound {
		s.first = append(s.first, f)
	}
	switch {
	case !u.hasSpeech():
		u.frames, u.continues = u.frames[max(0, len(u.frames)-int(widest.lead/frameTime)):], false
		return utterance{}, false
	case s.silence() >= s.ending(u.to-u.from):
		ended, s.current = *u, utterance{}
		if after := slices.IndexFunc(ended.frames, func(f frame) bool { return f.at >= ended.to+closest.trail }); after >= 0 {
			s.current.frames = slices.Clone(ended.frames[after:])
		}
		return ended, true
	case f.speech && u.to-u.from >= longest:
		return s.cutWhereQuietest(), true
	}
	return utterance{}, false
}

func (s *segmenter) cutWhereQuietest() utterance {
	const searched = int(5 * time.Second / frameTime)
	u := s.current
	recent := u.frames[len(u.frames)-searched : len(u.frames)-1]
	quietest := slices.MinFunc(recent, func(a, b frame) int { return cmp.Compare(energy(a.samples), energy(b.samples)) })
	cut := len(u.frames) - int((s.at-quietest.end())/frameTime)
	s.current = utterance{frames: slices.Clone(u.frames[cut:]), from: quietest.end(), to: u.to, continues: true}
	u.frames, u.to = u.frames[:cut], quietest.end()
	return u
}

// supposed returns all of a short stream in which no speech was found, since Silero now and then misses a lone word. It is
// for sound that is known to be meant for Jarvis, and has no speech in any other case.
func (s *segmenter) supposed() utterance {
	if s.spoke != 0 || time.Duration(len(s.first))*frameTime > shortSound || audio.Peak(joined(s.first)) == 0 {
		return utterance{}
	}
	u := utterance{frames: slices.Clone(s.first), from: s.first[0].at, to: s.at, supposed: true}
	for i := range u.frames {
		u.frames[i].speech = true
	}
	return u
}

// silence is how long ago the last speech ended. It is 0 if there has been none.
func (s *segmenter) silence() time.Duration {
	if s.spoke == 0 {
		return 0
	}
	return s.at - s.spoke
}

// tail is the sound that is kept after the key is let go, unless the speaker has finished.
const tail = 300 * time.Millisecond

// bounds say when a whole recording is over.
type bounds struct {
	from  time.Duration // where it begins in the stream
	limit time.Duration
	// Unless a key is held, it ends after a pause, or when nobody has begun to speak within wait.
	pause, wait time.Duration
}

// reached is given where in the stream the user has said that they have finished, or never.
func (b bounds) reached(s *segmenter, held bool, released time.Duration) bool {
	switch {
	case s.at-b.from >= b.limit:
		return true
	case released != never && s.at >= released:
		return s.silence() >= finished || s.at >= released+tail
	case held:
		return false
	case s.spoke == 0:
		return s.at-b.from >= b.wait
	}
	return s.silence() >= b.pause
}
