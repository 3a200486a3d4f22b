package listen

import (
	"context"
	"errors"
	"time"

	"jarvis/internal/base/heard"
)

// Watcher is who waits for the name.
type Watcher struct {
	Name Name
	// Named is given the way to hear the command. Waiting says that the user has paused after the name.
	Named func(hear heard.Hearing, waiting bool)
	// Woke takes the place of Named, for a caller that wants only the text.
	Woke func(hear Hearing, waiting bool)
	// Trouble is told why the name cannot be heard, and nil once it can.
	Trouble func(err error)
}

// Watch listens for the name until ctx ends. It outlasts any fault of the device.
func (l *Listener) Watch(ctx context.Context, w Watcher) {
	if w.Named == nil {
		w.Named = func(hear heard.Hearing, waiting bool) { w.Woke(textOnly(hear), waiting) }
	}
	for ctx.Err() == nil {
		// A device that has stopped is no trouble yet, since opening it again usually finds another.
		err := l.watch(ctx, w)
		if !errors.Is(err, errStopped) && ctx.Err() == nil {
			w.Trouble(replies.Say("name_unheard").Because(err).Err())
			select {
			case <-ctx.Done():
			case <-time.After(time.Second):
			}
		}
	}
}

func (l *Listener) watch(ctx context.Context, w Watcher) error {
	if _, err := l.models.Odds(ctx, Small, nil, nil, 0); err != nil { // the device is not opened until it can be listened to
		return err
	}
	t, err := l.mic.attach(l.mic.position(), true)
	if err != nil {
		return err
	}
	defer func() { l.mic.detach(t, l.lingering()) }()
	if err := t.wait(ctx, nil); err != nil {
		return err
	}
	w.Trouble(nil)
	s, round := l.newSpotter(w.Name), l.occupied.round()
	for {
		f, err := t.next(ctx)
		if err != nil {
			return err
		}
		now := l.occupied.round()
		if now != round || l.occupied.now() {
			s = l.newSpotter(w.Name) // that sound was another's to hear, or Jarvis's own
			if !t.behind() {
				round = now
			}
			continue
		}
		woken, err := s.add(ctx, f)
		if err != nil {
			return err
		}
		if woken != nil && l.occupied.round() == round {
			hear := func(ctx context.Context, take heard.Take) (heard.Speech, error) { return l.command(ctx, take, *woken) }
			w.Named(hear, woken.speech != nil)
		}
	}
}

// command hears what is said with the name, or after it.
func (l *Listener) command(ctx context.Context, take heard.Take, w wake) (heard.Speech, error) {
	defer l.occupied.begin(0)()
	call(take.Ready)
	take.Ready = nil
	if soFar := take.SoFar; soFar != nil {
		take.SoFar = func(text string) {
			if rest := w.name.after(text); rest != "" {
				soFar(rest)
			}
		}
	}
	if w.speech != nil {
		text, _, err := l.models.Skim(ctx, w.speech)
		if err != nil {
			return heard.Speech{}, err
		}
		if w.name.after(text) == "" {
			w.from = w.to
		}
	}
	if w.from < w.to {
		unfinished := take
		unfinished.Ended = nil
		speech, end, err := l.hear(ctx, unfinished, w.from, patience)
		speech = rewritten(ctx, speech, w.name.after)
		if len(speech.Words) > 0 || err != nil {
			call(take.Ended)
			return l.corrected(ctx, speech), err
		}
		w.from = end
	}
	speech, _, err := l.hear(ctx, take, w.from, patience)
	return l.corrected(ctx, rewritten(ctx, speech, w.name.cut)), err
}
