package listen

import (
	"context"
	"time"

	"jarvis/internal/base/audio"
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
	// slowestEcho is how long before it is heard a word may have been played, on a machine that has fallen behind.
	slowestEcho = 700 * time.Millisecond
)

// Reply is speech of Jarvis's own.
type Reply struct {
	Played func() audio.Clip // the last seconds of it
	// SaysStop makes the listener wary, since the reply itself holds a word that would stop it.
	SaysStop bool
	// HoldsStop reports whether a text holds such a word. With it, one that Jarvis has only just said is taken for its echo.
	HoldsStop func(text string) bool
	// Heard is given what the user has said over it.
	Heard func(text string)
}

// Speaking keeps a reply from being taken for the user, until ctx ends. If the microphone is open, it reports short
// utterances that are said over the reply.
func (l *Listener) Speaking(ctx context.Context, reply Reply) {
	from, saidStop := l.mic.position(), l.saidStop.Swap(reply.SaysStop)
	if l.occupied.spokeWithin(time.Second) { // it goes on from another, and a word may lie across the two
		from, reply.SaysStop = from-scene/2, reply.SaysStop || saidStop
	}
	defer l.occupied.begin(lastEcho)()
	defer func() { l.passOver(l.mic.position() + lastEcho) }()
	if l.mic.isOpen() {
		_ = l.hearOver(ctx, from, reply) // the key still stops the reply, and the next recording reports the fault
	}
	<-ctx.Done()
}

func (l *Listener) hearOver(ctx context.Context, from time.Duration, reply Reply) error {
	t, err := l.mic.attach(from, false)
	if err != nil {
		return err
	}
	defer func() { l.mic.detach(t, l.lingering()) }()
	var recent []frame
	var looked, spoke time.Duration
	for {
		f, err := t.next(ctx)
		if err != nil {
			return err
		}
		recent = append(recent[max(0, len(recent)-int(scene/frameTime)):], f)
		if f.speech {
			spoke = f.end()
		}
		// With headphones, the microphone hears nothing and there is no more to do.
		if t.behind() || f.end()-looked < glance || spoke == 0 || looked > spoke+2*finished {
			continue
		}
		looked = f.end()
		if err := l.glanceOver(ctx, reply, recent[0].at, joined(recent)); err != nil {
			return err
		}
	}
}

// glanceOver reports what the user has said in the latest sound, which begins at a place in the stream.
func (l *Listener) glanceOver(ctx context.Context, reply Reply, at time.Duration, mixed []float32) error {
	played := reply.Played().Resample(audio.SpeechRate).Samples
	u, err := l.overSpeech(ctx, mixed, played, reply.SaysStop, time.Duration(l.interjected.Load())-at)
	if err != nil || !u.hasSpeech() {
		return err
	}
	l.interjected.Store(int64(at + u.to))
	text, err := l.interjection(ctx, u.sound(margins{lead: finished, trail: finished}))
	if err != nil {
		return err
	}
	// A gap in the sound, as a busy machine makes, leaves some of the echo in. So the reply's own words at that moment are heard too.
	if reply.SaysStop && len(played) > 0 && reply.HoldsStop != nil && reply.HoldsStop(text) {
		place := func(d time.Duration) int { return max(0, len(played)-len(mixed)+audio.Count(d)) }
		own, _, err := l.models.Skim(ctx, played[place(u.from-slowestEcho):place(u.to)])
		if err != nil || reply.HoldsStop(own) {
			return err
		}
	}
	reply.Heard(text)
	return nil
}

// interjection asks for the odds of "stop" or "pause" first, since what the echo's removal leaves of one short word is seldom spelt right.
func (l *Listener) interjection(ctx context.Context, speech []float32) (string, error) {
	odds, err := l.models.Odds(ctx, Large, speech, []string{"Stop", "stop", "Pause"}, likelyStop)
	if odds > likelyStop || err != nil {
		return "stop", err
	}
	text, _, err := l.models.Skim(ctx, speech)
	return text, err
}

// overSpeech finds an utterance after from that has ended, and is not the reply's echo.
func (l *Listener) overSpeech(ctx context.Context, mixed, played []float32, wary bool, from time.Duration) (found utterance, err error) {
	rest := echo.Remove(mixed, played)
	share := 0.01
	if wary {
		share = 0.1
	}
	err = eachUtterance(ctx, l.feedOf(rest), ofAnInterjection, func(u utterance) {
		first, last := audio.Count(u.from), audio.Count(u.to)
		hasEnded := last+audio.Count(finished) <= len(rest)
		if hasEnded && u.from >= from && u.to-u.from >= shortest && energy(rest[first:last]) >= share*energy(mixed[first:last]) {
			found = u
		}
	})
	return found, err
}
