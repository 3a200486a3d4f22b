package listen

import (
	"context"
	"slices"
	"strings"
	"time"

	"jarvis/internal/audio"
	"jarvis/internal/spoken"
)

const (
	// opening is how much of an utterance is searched for the name.
	opening = 1500 * time.Millisecond
	// gap is the silence that parts two utterances.
	gap = 300 * time.Millisecond
	// lead and trail are the sound that is taken with the speech. In noise, Silero finds a word late and loses it early.
	lead, trail = 400 * time.Millisecond, 320 * time.Millisecond
	// The log-probabilities of the name. Below the first, the small model's word is final. Above the last, the larger
	// model's is; in between, its transcript must not hold a clearly different word.
	worthALook, possible, sure = -14, -12.6, -4.5
	// legible is the mean log-probability below which a transcript is a guess at noise, and no clearly different word.
	legible = -0.9
)

var greetings = []string{"hey", "hi", "hello", "ok", "okay", "arre", "oye"}

// Name is what the assistant is called.
type Name string

func (n Name) phrases() []string {
	name := strings.Join(strings.Fields(string(n)), " ")
	lower := []rune(strings.ToLower(name))
	spellings := slices.Compact([]string{name, strings.ToUpper(string(lower[:1])) + string(lower[1:]), string(lower)})
	return slices.Concat(spellings, []string{"Hey " + spellings[0], "Hey, " + spellings[0], "Okay " + spellings[0], "Okay, " + spellings[0]})
}

// match is the run of words at the start of a text that sounds most like the name.
type match struct {
	words    []spoken.Token
	distance float64 // for each sound of the name
	rest     string
}

func (n Name) find(text string) match {
	s, name := spoken.Tokenise(text), spoken.Tokenise(string(n)).Tokens
	sound, best := spoken.SoundOf(name), match{distance: 1, rest: text}
	for from := 0; from < min(2, len(s.Tokens)); from++ {
		// A first word of one syllable may be a misheard "hey".
		if word := s.Tokens[0].Word; from == 1 && !slices.Contains(greetings, word) && (len(word) > 4 || !strings.ContainsRune("hae", rune(word[0]))) {
			break
		}
		for to := from + 1; to <= min(len(s.Tokens), from+len(name)+2); to++ {
			if d := sound.Distance(spoken.SoundOf(s.Tokens[from:to])) / float64(max(1, len(sound))); d < best.distance {
				best = match{s.Tokens[from:to], d, strings.TrimLeft(text[s.Tokens[to-1].End:], " ,.;:!?-–—")}
			}
		}
	}
	return best
}

// Cut returns what follows the name, if the text plainly begins with it.
func (n Name) Cut(text string) (rest string, found bool) {
	for m := n.find(text); m.distance <= 0.13; m = n.find(text) {
		text, found = m.rest, true
	}
	return text, found
}

// after returns what follows the name in speech that is known to begin with it, however that was misheard.
func (n Name) after(text string) string {
	if m := n.find(text); m.distance <= 0.55 {
		text = m.rest
	}
	text, _ = n.Cut(text)
	return text
}

// allows reports whether a transcript could be a mishearing of the name. Other words of the language are not, and
// neither is one that has neither the name's first sound nor its last.
func (n Name) allows(text string, isWord func(string) bool) bool {
	m := n.find(text)
	if m.distance <= 0.1 {
		return true
	}
	if m.distance > 0.45 || !slices.ContainsFunc(m.words, func(t spoken.Token) bool { return !isWord(t.Word) }) {
		return m.distance <= 0.25 && len(m.words) > 1 && m.rest == "" // "job is", and nothing more, is no sentence
	}
	return n.sharesAnEnd(m)
}

func (n Name) sharesAnEnd(m match) bool {
	name, heard := spoken.SoundOf(spoken.Tokenise(string(n)).Tokens), spoken.SoundOf(m.words)
	return name[:1].Distance(heard[:1]) <= 0.5 || name[len(name)-1] == heard[len(heard)-1]
}

// wake is an utterance that begins with the name. Its positions are in the microphone's stream.
type wake struct {
	name     Name
	from, to int
	speech   []float32 // the whole of it, if it has ended
}

// spotter looks for the name at the start of each utterance in a stream.
type spotter struct {
	engines Engines
	name    Name
	sound   recording
	checked bool // the utterance that is under way
}

// add takes in sound. It returns at the first wake, and keeps the rest of the sound for the next call.
func (s *spotter) add(ctx context.Context, samples []float32) (*wake, error) {
	r := &s.sound
	for r.samples = append(r.samples, samples...); ; {
		if more, err := r.step(); err != nil || !more {
			return nil, err
		}
		var w *wake
		ended := r.paused(gap)
		if !s.checked && r.hasSpeech() && (ended || r.examined-r.from >= audio.Count(opening)) {
			speech := r.samples[max(0, r.from-audio.Count(lead)):min(r.examined, r.to+audio.Count(trail))]
			named, err := s.isNamed(ctx, speech)
			if err != nil {
				return nil, err
			}
			if s.checked = true; named {
				if w = (&wake{s.name, r.start + r.from - audio.Count(margin), r.start + r.examined, nil}); ended {
					w.speech = slices.Clone(speech)
				}
			}
		}
		if ended {
			r.from, r.to, s.checked = 0, 0, false
		}
		if s.checked || !r.hasSpeech() {
			r.forget(r.examined - audio.Count(lead))
		}
		if w != nil {
			return w, nil
		}
	}
}

func (s *spotter) isNamed(ctx context.Context, speech []float32) (bool, error) {
	if odds, err := s.engines.Odds(ctx, Small, speech, s.name.phrases(), worthALook); err != nil || odds <= worthALook {
		return false, err
	}
	if odds, err := s.engines.Odds(ctx, Large, speech, s.name.phrases(), possible); err != nil || odds <= possible || odds > sure {
		return odds > sure && err == nil, err
	}
	text, confidence, err := s.engines.Skim(ctx, speech)
	if confidence < legible {
		m := s.name.find(text)
		return m.distance <= 0.7 && s.name.sharesAnEnd(m) && err == nil, err
	}
	return s.name.allows(text, s.engines.Words(ctx, knownWords)), err
}

// Wakes streams a clip through the live detector, and counts the times that it would wake.
func (l *Listener) Wakes(ctx context.Context, name Name, clip audio.Clip) (wakes int, err error) {
	detect, err := l.engines.Detector(ctx)
	if err != nil {
		return 0, err
	}
	s := spotter{engines: l.engines, name: name, sound: recording{detect: sparing(detect)}}
	for samples := slices.Concat(clip.Resample(audio.SpeechRate).Samples, make([]float32, audio.Count(2*gap))); ; samples = nil {
		if w, err := s.add(ctx, samples); w == nil {
			return wakes, err
		}
		wakes++
	}
}
