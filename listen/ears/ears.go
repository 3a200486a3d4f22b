package ears

import (
	"context"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/heard"
	"jarvis/listen"
)

// Speaker is Jarvis's own sound.
type Speaker interface {
	// The cues at the start and the end of a recording.
	CueListening(ctx context.Context)
	CueHeard(ctx context.Context)
	// Recent is the last seconds that were played.
	Recent() audio.Clip
}

// StopWord is how a reply is interrupted by voice.
type StopWord struct {
	Is, Within func(text string) bool // whether a text is one, and whether it holds one
	Stop       func()
}

// Options are what Ears work with.
type Options struct {
	Settings func() config.Config
	Listener *listen.Listener
	Speaker  Speaker
	StopWord StopWord
	Program  string // Jarvis's own, whose command "lower" keeps others quiet
}

// Ears are a listener with the cues and the manners that the settings ask for.
type Ears struct {
	*listen.Listener
	settings func() config.Config
	speaker  Speaker
	stopWord StopWord
	system   system
	stays    bool // a command that hosts the core ends with its turn, so it waits for no further sentence
}

// New returns ears that open the microphone only when they are asked to hear.
func New(o Options) *Ears {
	return &Ears{Listener: o.Listener, settings: o.Settings, speaker: o.Speaker, stopWord: o.StopWord, system: thisSystem{program: o.Program}}
}

// Hear records one request.
func (e *Ears) Hear(ctx context.Context, take heard.Take) (heard.Speech, error) {
	return e.attentive(e.Listener.Hear, true)(ctx, take)
}

// HearDictation gives write the words part by part, until the recording is released.
func (e *Ears) HearDictation(ctx context.Context, take heard.Take, write func(heard.Part)) error {
	dictation := func(ctx context.Context, take heard.Take) (heard.Speech, error) {
		return heard.Speech{}, e.Listener.HearDictation(ctx, take, write)
	}
	_, err := e.attentive(dictation, true)(ctx, take)
	return err
}

// attentive adds the cues to a recording, and lowers other programs while it lasts.
func (e *Ears) attentive(hear heard.Hearing, openingCue bool) heard.Hearing {
	return func(ctx context.Context, take heard.Take) (heard.Speech, error) {
		restore := e.lowerOthers()
		defer restore()
		callers := take
		take.Ready = func() {
			if callers.Ready != nil {
				callers.Ready()
			}
			if openingCue {
				go e.speaker.CueListening(context.WithoutCancel(ctx))
			}
		}
		take.Ended = func() {
			if callers.Ended != nil {
				callers.Ended()
			}
			restore()
			go e.speaker.CueHeard(context.WithoutCancel(ctx))
		}
		return hear(ctx, take)
	}
}

func (e *Ears) lowerOthers() (restore func()) {
	if !e.settings().Listen.LowerOthers {
		return func() {}
	}
	return e.system.lowerOthers()
}

// HearMore waits a few seconds for a sentence that needs no key and no name. Unless Jarvis listens for its name, the
// microphone opens unasked only for an answer that is owed: one to a question in a spoken exchange.
func (e *Ears) HearMore(ctx context.Context, answerOwed bool, take heard.Take) (speech heard.Speech, named bool) {
	s := e.settings()
	allowed := e.stays && (s.Listen.Wake || answerOwed) && s.Listen.FollowUpSeconds > 0
	if !allowed || ctx.Err() != nil || e.system.isBusy(ctx) {
		return heard.Speech{}, false
	}
	restore := e.lowerOthers()
	defer restore()
	// Nobody has asked for this recording, so its faults are left for the next one to report.
	speech, named, _ = e.HearFollowUp(ctx, listen.Name(s.Assistant.Name), seconds(s.Listen.FollowUpSeconds), take)
	return speech, named
}

// WatchOver keeps a reply from starting a turn, and lets the user stop it with a word, until ctx ends.
func (e *Ears) WatchOver(ctx context.Context, reply string) {
	holdsStop := e.stopWord.Within
	go e.Speaking(ctx, listen.Reply{Played: e.speaker.Recent, SaysStop: holdsStop(reply), HoldsStop: holdsStop, Heard: e.interjected})
}

func (e *Ears) interjected(text string) {
	text, _ = listen.Name(e.settings().Assistant.Name).Cut(text)
	if e.stopWord.Is(text) {
		e.stopWord.Stop()
	}
}
