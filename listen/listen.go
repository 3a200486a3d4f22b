// Package listen takes sound in and gives utterances out. The microphone gives one stream of frames, in which the speech
// is found once. A segmenter cuts it into utterances, and the key, the name, follow-ups and dictation decide which count.
package listen

import (
	"context"
	"sync/atomic"
	"time"
)

// Settings are read anew for each recording.
type Settings struct {
	Pause  time.Duration // the silence that ends a tapped recording
	Limit  time.Duration // the longest recording
	Linger time.Duration // how long the microphone stays open after a recording

	Vocabulary func() Vocabulary
}

// Size chooses between the model that spots the name and the one that confirms it.
type Size bool

// The sizes.
const Small, Large Size = false, true

// Models are what listening needs. Each may take long the first time, while its model arrives.
type Models interface {
	Detector(ctx context.Context) (Detector, error)
	// Recognisers returns the one for the user's language, and one that gives a second opinion in English, or nil.
	Recognisers() (first, second Recogniser)
	// Skim has the model that confirms the name transcribe in one quick pass, and gives the mean log-probability of the result.
	Skim(ctx context.Context, speech []float32) (text string, logProbability float64, err error)
	// Odds is the log-probability that speech opens with one of the phrases, or floor if it is lower.
	Odds(ctx context.Context, model Size, speech []float32, phrases []string, floor float64) (float64, error)
	// Words returns a test for the n commonest English words.
	Words(ctx context.Context, n int) func(word string) bool
}

// Listener records and transcribes.
type Listener struct {
	mic      microphone
	models   Models
	settings func() Settings
	occupied occupation
	recorded atomic.Int64 // when the last recording ended, in Unix nanoseconds
	heardTo  atomic.Int64 // the position up to which a recording or a reply has had the sound
	// interjected is where the last words that were said over a reply have ended, so that they cannot stop the next as well.
	interjected atomic.Int64
	saidStop    atomic.Bool // the last reply held a word that stops one
}

// NewListener returns a listener that opens the microphone only when it is needed.
func NewListener(open OpenDevice, models Models, settings func() Settings) *Listener {
	return &Listener{
		mic:    microphone{open: open, changed: func(string) {}, activity: activity{newDetector: models.Detector}},
		models: models, settings: settings,
	}
}

// OnDevice has changed called with the microphone's name when it opens, and with none when it closes. It must come before any use.
func (l *Listener) OnDevice(changed func(name string)) { l.mic.changed = changed }

// Reopen moves to another device, after the choice of one has changed.
func (l *Listener) Reopen() { l.mic.reopen() }

// Level is the peak of the last moment of sound.
func (l *Listener) Level() float32 { return l.mic.peak(2 * frameTime) }

// Hold keeps the microphone open until release, for a level meter or voice control.
func (l *Listener) Hold() (release func(), err error) {
	t, err := l.mic.attach(never, true) // it reads nothing
	l.passOver(l.mic.position())
	return func() { l.mic.detach(t, l.lingering()) }, err
}

// Close closes the microphone.
func (l *Listener) Close() { l.mic.close() }
