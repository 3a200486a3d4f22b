package listen

import (
	"context"
	"slices"
	"time"

	"jarvis/internal/audio"
	"jarvis/listen/echo"
)

const (
	// lastEcho is how long Jarvis's voice may still arrive after it has been played.
	lastEcho = 200 * time.Millisecond
	// While it speaks, the last scene of sound is examined at each glance.
	glance, scene = 250 * time.Millisecond, 3 * time.Second
	// shortest is the least speech that can be a word.
	shortest = 120 * time.Millisecond
	// likelyStop is the log-probability from which a word counts as "stop".
	likelyStop = -3.5
)

// Reply is speech of Jarvis's own.
type Reply struct {
	Played func() audio.Clip // the last seconds of it
	// SaysStop makes the listener wary, since the reply itself holds a word that would stop it.
	SaysStop bool
	// Heard is given what the user has said over it.
	Heard func(text string)
}

// Speaking keeps a reply from being taken for the user, until ctx ends. If the microphone is open, it reports short
// utterances that are said over the reply.
func (l *Listener) Speaking(ctx context.Context, reply Reply) {
	defer l.occupied.begin(lastEcho)()
	if l.mic.isOpen() {
		_ = l.hearOver(ctx, reply) // the key still stops the reply, and the next recording reports the fault
	}
	<-ctx.Done()
}

func (l *Listener) hearOver(ctx context.Context, reply Reply) error {
	detect, err := l.engines.Detector(ctx)
	if err != nil {
		return err
	}
	t, err := l.mic.attach(l.mic.position())
	if err != nil {
		return err
	}
	defer func() { l.mic.detach(t, l.lingering()) }()
	raw := recording{detect: detect}
	for looked, taken := 0, 0; ; {
		samples, err := l.mic.next(ctx, &t)
		if len(samples) == 0 {
			return err
		}
		if err := raw.add(samples); err != nil {
			return err
		}
		raw.forget(len(raw.samples) - audio.Count(scene))
		// With headphones, the microphone hears nothing and there is no more to do.
		if end := raw.start + len(raw.samples); end-looked < audio.Count(glance) || !raw.hasSpeech() || looked > raw.start+raw.to+audio.Count(2*margin) {
			continue
		} else {
			looked = end
		}
		speech, end, err := l.overSpeech(ctx, raw.samples, reply, taken-raw.start)
		if err != nil {
			return err
		} else if speech == nil {
			continue
		}
		taken = raw.start + end
		// What the echo's removal leaves of one short word is seldom spelt right, so its odds are asked first.
		text := "stop"
		odds, err := l.engines.Odds(ctx, Large, speech, []string{"Stop", "stop"}, likelyStop)
		if odds <= likelyStop && err == nil {
			text, _, err = l.engines.Skim(ctx, speech)
		}
		if err != nil {
			return err
		}
		reply.Heard(text)
	}
}

// overSpeech finds an utterance after from that has ended, and is not the reply's echo.
func (l *Listener) overSpeech(ctx context.Context, heard []float32, reply Reply, from int) (speech []float32, end int, err error) {
	detect, err := l.engines.Detector(ctx)
	if err != nil {
		return nil, 0, err
	}
	r := recording{detect: detect, samples: echo.Remove(heard, reply.Played().Resample(audio.SpeechRate).Samples)}
	share := 0.01
	if reply.SaysStop {
		share = 0.1
	}
	for more := true; more; {
		if more, err = r.step(); err != nil {
			return nil, 0, err
		} else if !r.paused(margin) {
			continue
		}
		if r.from >= from && r.to-r.from >= audio.Count(shortest) && energy(r.samples[r.from:r.to]) >= share*energy(heard[r.from:r.to]) {
			speech, end = slices.Clone(r.speech()), r.to
		}
		r.from, r.to = 0, 0
	}
	return speech, end, nil
}

func energy(samples []float32) (sum float64) {
	for _, s := range samples {
		sum += float64(s * s)
	}
	return sum
}
