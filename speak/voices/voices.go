// Package voices is speaking as the settings ask for it: the chosen voice with its stand-ins, the mute and the tones.
package voices

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/lazy"
	"jarvis/internal/base/stock"
	"jarvis/speak/hindi"
)

const (
	// passedOver is how long a voice that has failed is left out, so that each sentence does not wait for it again.
	passedOver = time.Minute
	// Short replies come again and again, so some are kept as sound.
	keptReplies, keptLength = 32, 32
	// englishWords is how many are taken for English by a Hindi voice.
	englishWords = 30000
)

// Sample is said to let the user hear a voice.
var Sample lang.Phrase = replies.Say("sample")

// Shelf has the voices.
type Shelf interface {
	About(name string) stock.Model
	// Voice fetches one that is missing.
	Voice(name string) (stock.Files, error)
}

// Options are what Voices work with.
type Options struct {
	Settings func() config.Config
	Language func() *lang.Language // of the replies
	Shelf    Shelf
	// Common returns a test for the n commonest English words.
	Common func(ctx context.Context, n int) func(word string) bool
	// Trouble is told why the chosen voice is not the one that speaks, and nil when it is.
	Trouble func(err error)
}

// Voices loads each voice when it is first needed.
type Voices struct {
	options       Options
	engines       engines
	chosen, spare lazy.Slot[localVoice]

	mu       sync.Mutex // guards those below
	failures map[string]failure
	kept     map[reply]audio.Clip
}

type failure struct {
	err          error
	at           time.Time
	wasInstalled bool // a voice that has arrived since is tried at once
}

// reply is a sentence with all that decides its sound.
type reply struct {
	settings        config.Speak
	voice, sentence string
}

// New loads nothing yet.
func New(o Options) *Voices {
	return &Voices{options: o, engines: native{}, failures: map[string]failure{}, kept: map[reply]audio.Clip{}}
}

// Chosen is the setting that names the local voice for the language of the replies.
func (v *Voices) Chosen() config.Setting { return v.options.Settings().Voice(v.options.Language()) }

func (v *Voices) reply(sentence string) reply {
	return reply{settings: v.options.Settings().Speak, voice: v.Chosen().Value, sentence: sentence}
}

// Load fetches and loads the voice.
func (v *Voices) Load(ctx context.Context) error {
	_, _, err := v.firstThatWorks(ctx, v.reply("Ready."))
	return err
}

// Rest frees the voices.
func (v *Voices) Rest() {
	v.chosen.Unload()
	v.spare.Unload()
}

// Synthesise is a speak.Voice.
func (v *Voices) Synthesise(ctx context.Context, sentence string) (audio.Clip, error) {
	r := v.reply(sentence)
	if clip, kept := v.recall(r); kept {
		return clip, nil
	}
	clip, standIn, err := v.firstThatWorks(ctx, r)
	if err == nil && !standIn && len(sentence) <= keptLength {
		v.keep(r, clip)
	}
	return clip, err
}

func (v *Voices) recall(r reply) (clip audio.Clip, kept bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	clip, kept = v.kept[r]
	return clip, kept
}

func (v *Voices) keep(r reply, clip audio.Clip) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.kept) >= keptReplies {
		clear(v.kept)
	}
	v.kept[r] = clip
}

// firstThatWorks tries the server, the chosen voice, the usual one if it needs no download, and the system's.
func (v *Voices) firstThatWorks(ctx context.Context, r reply) (clip audio.Clip, standIn bool, err error) {
	usual := config.Default().Speak.Voice
	var fault error
	for _, name := range slices.Compact([]string{r.settings.URL, r.voice, usual, stock.SystemVoice}) {
		if name == "" || (name != r.voice && name == usual && !v.options.Shelf.About(usual).Installed) {
			continue
		}
		clip, err := v.try(ctx, name, r)
		if ctx.Err() != nil {
			return clip, false, ctx.Err()
		}
		if err == nil {
			v.options.Trouble(fault)
			return clip, fault != nil, nil
		}
		fault = cmp.Or(fault, replies.Say("unusable").Text("voice", name).Because(err).Err())
	}
	return audio.Clip{}, false, fault
}

func (v *Voices) try(ctx context.Context, name string, r reply) (audio.Clip, error) {
	v.mu.Lock()
	last := v.failures[name]
	v.mu.Unlock()
	isInstalled := v.options.Shelf.About(name).Installed
	if last.err != nil && time.Since(last.at) < passedOver && last.wasInstalled == isInstalled {
		return audio.Clip{}, last.err
	}
	clip, err := v.speak(ctx, name, r)
	if err != nil && ctx.Err() == nil {
		v.mu.Lock()
		defer v.mu.Unlock()
		v.failures[name] = failure{err: err, at: time.Now(), wasInstalled: isInstalled}
	}
	return clip, err
}

func (v *Voices) speak(ctx context.Context, name string, r reply) (audio.Clip, error) {
	switch name {
	case r.settings.URL:
		return v.engines.onServer(ctx, r.settings, r.sentence)
	case stock.SystemVoice:
		return v.engines.bySystem(ctx, r.sentence, float32(r.settings.Speed))
	case r.voice:
		return v.speakLocally(ctx, &v.chosen, name, r)
	}
	return v.speakLocally(ctx, &v.spare, name, r)
}

func (v *Voices) speakLocally(ctx context.Context, slot *lazy.Slot[localVoice], name string, r reply) (clip audio.Clip, err error) {
	load := func() (localVoice, error) {
		files, err := v.options.Shelf.Voice(name)
		if err != nil {
			return nil, err
		}
		return v.engines.load(files)
	}
	err = slot.Use(ctx, name, load, func(voice localVoice) error {
		sentence := r.sentence
		if voice.Language() == "hi" { // it reads Roman letters as English
			sentence = hindi.Devanagari(sentence, v.options.Common(ctx, englishWords))
		}
		clip, err = voice.Synthesise(ctx, sentence, float32(r.settings.Speed))
		return err
	})
	return clip, err
}
