package listen

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"jarvis/internal/base/heard"
)

const (
	// A glance at speech that is under way waits for this much of it, and then for this much more.
	firstGlance, nextGlance = 500 * time.Millisecond, 250 * time.Millisecond
)

var errNoWords = replies.Say("no_words").Err()

// isLost reports whether an utterance was plainly a sentence, and has yet given no words.
func isLost(u utterance, speech heard.Speech) bool {
	sure := slices.DeleteFunc(slices.Clone(u.frames), func(f frame) bool { return !f.sure })
	return len(speech.Words) == 0 && time.Duration(len(sure))*frameTime >= opening
}

// recognition is how an utterance becomes words. Each call of latest gives it with the silence that has followed so far.
type recognition func(ctx context.Context, latest func() utterance) (heard.Speech, error)

// reading is a recognition that runs in the background.
type reading struct {
	of     atomic.Pointer[utterance]
	cancel context.CancelFunc
	done   chan struct{}

	speech heard.Speech
	err    error
}

func (r *reading) utterance() utterance { return *r.of.Load() }

// scribe recognises a recording while it is being made. Only the recording's goroutine calls it.
type scribe struct {
	ctx       context.Context
	recognise recognition
	glance    recognition       // nil if the recogniser cannot follow speech
	soFar     func(text string) // may be nil
	deliver   func(*reading)    // is given each utterance's reading, in order

	waiting []*reading // utterances that have ended, and have not been delivered
	guess   *reading   // of the utterance under way, begun at a pause in the hope that the speaker has finished
	look    *reading   // a glance at it
	settled string     // the text that has been delivered
	shown   string
}

// read begins a reading, which takes its turn after those that are waiting.
func (s *scribe) read(how recognition, u utterance) *reading {
	ctx, cancel := context.WithCancel(s.ctx)
	r := &reading{cancel: cancel, done: make(chan struct{})}
	r.of.Store(&u)
	turn := unheld
	if len(s.waiting) > 0 {
		turn = s.waiting[len(s.waiting)-1].done
	}
	go func() {
		defer close(r.done)
		defer cancel()
		<-turn
		r.speech, r.err = how(ctx, r.utterance)
	}()
	return r
}

func drop(r **reading) {
	if *r != nil {
		(*r).cancel()
		*r = nil
	}
}

// finish takes an utterance that has ended.
func (s *scribe) finish(u utterance) {
	drop(&s.look)
	s.updateGuess(u)
	if s.guess != nil {
		s.waiting, s.guess = append(s.waiting, s.guess), nil
	} else if u.hasSpeech() {
		s.waiting = append(s.waiting, s.read(s.recognise, u))
	}
}

// updateGuess drops the guess if the speaker has gone on.
func (s *scribe) updateGuess(u utterance) {
	if s.guess != nil && s.guess.utterance().to == u.to {
		s.guess.of.Store(&u)
	} else {
		drop(&s.guess)
	}
}

// follow is called whenever the recording has caught up with the microphone.
func (s *scribe) follow(cut *segmenter) {
	for len(s.waiting) > 0 && isClosed(s.waiting[0].done) {
		s.deliverNext()
		s.show(nil)
	}
	s.show(s.look)
	u := cut.current
	s.updateGuess(u)
	switch {
	case !u.hasSpeech():
	case s.guess != nil:
		s.show(s.guess)
	case cut.silence() >= promising(u.to-u.from):
		drop(&s.look)
		s.guess = s.read(s.recognise, u)
	case s.glance == nil || s.soFar == nil || u.to-u.from < firstGlance || u.to-u.from > long:
	case s.look == nil || (isClosed(s.look.done) && u.to-s.look.utterance().to >= nextGlance):
		s.look = s.read(s.glance, u)
	}
}

func (s *scribe) deliverNext() {
	r := s.waiting[0]
	s.waiting, s.settled = s.waiting[1:], strings.TrimSpace(s.settled+" "+r.speech.Text())
	s.deliver(r)
}

// show reports the text so far, with that of the utterance under way if its reading has words.
func (s *scribe) show(latest *reading) {
	text := s.settled
	if latest != nil {
		if !isClosed(latest.done) || len(latest.speech.Words) == 0 {
			return
		}
		text = strings.TrimSpace(text + " " + latest.speech.Text())
	}
	if s.soFar != nil && text != s.shown && text != "" {
		s.shown = text
		s.soFar(text)
	}
}

// wait delivers the rest. It returns as soon as the context ends, although an encoder cannot be stopped.
func (s *scribe) wait() error {
	for len(s.waiting) > 0 && s.ctx.Err() == nil {
		select {
		case <-s.waiting[0].done:
			s.deliverNext()
		case <-s.ctx.Done():
		}
	}
	return s.ctx.Err()
}
