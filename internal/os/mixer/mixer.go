// Package mixer sets the speaker's volume, lowers the sound of other programs for a while, and tells when the user should
// not be disturbed.
package mixer

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"jarvis/internal/base/atomicfile"
)

// Loudness is the state of the default speaker.
type Loudness struct {
	Percent int // of the loudest channel
	Muted   bool
}

// stream is one program's sound.
type stream struct {
	ID      string    `json:"id"`
	Program string    `json:"program"`
	Levels  []float64 `json:"levels"` // for each channel; 1 is full
}

func (s stream) scaled(factor float64) []float64 {
	levels := slices.Clone(s.Levels)
	for i := range levels {
		levels[i] *= factor
	}
	return levels
}

// lowered reports whether now is this stream, or a later one of its program, at the level that Lower left.
func (s stream) lowered(now stream) bool {
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.005 }
	return s.Program == now.Program && slices.EqualFunc(s.scaled(lowering), now.Levels, near)
}

// Lower lowers every program but the one with the process id own, until reading from hold ends. It is run in a process of
// its own, whose input is a pipe from Jarvis, so that the sound comes back however Jarvis ends. The levels are written to
// the journal first, for when this process is ended too.
func Lower(ctx context.Context, journal string, own int, hold io.Reader) error {
	released := make(chan struct{})
	go func() {
		defer close(released)
		_, _ = io.Copy(io.Discard, hold) // any end is the signal
	}()
	return withJournal(journal, func(owed []stream) ([]stream, error) {
		owed = restore(owed)
		if Busy(ctx, own) != Free {
			return owed, nil
		}
		playing, err := playing(ctx, own)
		owed = append(owed, playing...)
		if err != nil || len(playing) == 0 {
			return owed, err
		}
		if err := save(journal, owed); err != nil {
			return nil, err
		}
		for _, s := range playing {
			_ = setLevels(s.ID, s.scaled(lowering)) // it may have just ended
		}
		select {
		case <-released:
		case <-ctx.Done():
		}
		return restore(owed), nil
	})
}

// Restore brings back what a Lower that was ended has left low.
func Restore(journal string) error {
	return withJournal(journal, func(owed []stream) ([]stream, error) { return restore(owed), nil })
}

// restore returns the streams that are not there now. The system remembers a program's level, so they are owed still. A
// level that the user has changed meanwhile is left alone.
func restore(owed []stream) (left []stream) {
	if len(owed) == 0 {
		return nil
	}
	now, _ := streams(context.Background()) // with no sound server, all stay owed
	for _, was := range owed {
		present := false
		for _, s := range now {
			present = present || s.Program == was.Program
			if was.lowered(s) && setLevels(s.ID, was.Levels) != nil {
				present = false
				break
			}
		}
		if !present {
			left = append(left, was)
		}
	}
	return left[max(0, len(left)-50):]
}

func withJournal(journal string, f func(owed []stream) ([]stream, error)) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	lock := flock.New(journal + ".lock")
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	var owed []stream
	if data, err := os.ReadFile(journal); err == nil {
		_ = json.Unmarshal(data, &owed) // a broken journal owes nothing
	}
	owed, err := f(owed)
	return errors.Join(err, save(journal, owed))
}

func save(journal string, owed []stream) error {
	if len(owed) == 0 {
		return os.RemoveAll(journal)
	}
	data, err := json.Marshal(owed)
	if err != nil {
		return err
	}
	return atomicfile.Write(journal, data)
}

// Occupation is a reason to keep quiet.
type Occupation int

// The reasons.
const (
	Free         Occupation = iota
	DoNotDisturb            // the desktop's switch is on
	InACall                 // another program is recording
)

// Busy says whether the user is to be left alone. What cannot be found out counts as no reason.
func Busy(ctx context.Context, own int) Occupation {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	switch {
	case recording(ctx, own):
		return InACall
	case doNotDisturb(ctx):
		return DoNotDisturb
	}
	return Free
}
