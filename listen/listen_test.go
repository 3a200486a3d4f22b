package listen

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/audio"
)

// These tests run on a simulated clock, with a room in which any loud sample is speech. The real microphone, Silero and
// whisper are covered by internal/e2e.

const ms = time.Millisecond

type room struct {
	start       time.Time
	speech      [][2]time.Duration
	hiss        float32
	opensWith   string // what Skim hears
	opening     time.Duration
	diesAt      time.Duration
	loadedAt    time.Duration // Silero is
	open, heard atomic.Int32
	stop        chan struct{}
}

func (r *room) Name() string { return "Desk Mic" }

func (r *room) Close() {
	r.open.Add(-1)
	close(r.stop)
}

func (r *room) openDevice(deliver func([]float32)) (Device, error) {
	r.open.Add(1)
	stop := make(chan struct{})
	r.stop = stop
	go func() {
		for wait := r.opening + 20*ms; ; wait = 20 * ms {
			select {
			case <-stop:
				return
			case <-time.After(wait):
			}
			now, level := time.Since(r.start), r.hiss
			for _, s := range r.speech {
				if s[0] < now && now <= s[1] {
					level = 0.5
				}
			}
			chunk := make([]float32, audio.Count(20*ms))
			for i := range chunk {
				chunk[i] = level
			}
			if r.diesAt == 0 || now < r.diesAt {
				deliver(chunk)
			}
		}
	}()
	return r, nil
}

func (r *room) Detector(context.Context) (Detector, error) {
	time.Sleep(time.Until(r.start.Add(r.loadedAt)))
	return func(frame []float32) (float32, error) { return 2 * audio.Peak(frame), nil }, nil
}

// Transcribe takes 200 ms, and says how much speech it was given.
func (r *room) Transcribe(_ context.Context, speech []float32) (string, error) {
	r.heard.Add(1)
	time.Sleep(200 * ms)
	loud := 0
	for _, s := range speech {
		if s == 0.5 {
			loud++
		}
	}
	return fmt.Sprint(audio.Clip{Rate: audio.SpeechRate, Samples: make([]float32, loud)}.Duration()), nil
}

// total adds up what Transcribe has said of each part of a request.
func total(text string) (sum time.Duration) {
	for part := range strings.FieldsSeq(text) {
		length, _ := time.ParseDuration(part)
		sum += length
	}
	return sum
}

func (r *room) Skim(context.Context, []float32) (string, float64, error) { return r.opensWith, 0, nil }

// Odds takes any speech for the name.
func (*room) Odds(context.Context, Size, []float32, []string, float64) (float64, error) {
	return 0, nil
}

func (*room) Words(context.Context, int) func(string) bool { return func(string) bool { return true } }

type attempt struct {
	text        string
	err         error
	ready, done time.Duration
}

func inRoom(t *testing.T, r *room, test func(l *Listener, listen func(press, release time.Duration) attempt)) {
	synctest.Test(t, func(t *testing.T) {
		r.start = time.Now()
		l := New(r.openDevice, r, func() Settings {
			return Settings{Pause: 800 * ms, Limit: 30 * time.Second, Linger: time.Minute, Vocabulary: func() Vocabulary { return Vocabulary{} }}
		})
		defer time.Sleep(time.Second)
		defer l.Close()
		// A release of 0 is a tap.
		test(l, func(press, release time.Duration) (a attempt) {
			time.Sleep(time.Until(r.start.Add(press)))
			tapped, released := make(chan struct{}), make(chan struct{})
			if release == 0 {
				close(tapped)
			} else {
				time.AfterFunc(release-press, func() { close(released) })
			}
			ready := func() { a.ready = time.Since(r.start) }
			a.text, a.err = l.Listen(t.Context(), Controls{Tapped: tapped, Released: released, Ready: ready, Ended: func() {}})
			a.done = time.Since(r.start)
			return a
		})
	})
}

func TestTheCueWaitsForAClosedDeviceAndAnOpenOneLosesNoWord(t *testing.T) {
	t.Parallel()
	r := &room{hiss: 0.001, opening: time.Second, speech: [][2]time.Duration{{1200 * ms, 1600 * ms}, {4900 * ms, 5900 * ms}}}
	inRoom(t, r, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		if a := listen(0, 2*time.Second); a.ready < time.Second || a.text != "400ms" {
			t.Errorf("closed device: %+v", a)
		}
		if a := listen(5*time.Second, 7*time.Second); a.text != "1s" {
			t.Errorf("speech from just before the press: %+v", a)
		}
	})
}

func TestTheLastWordIsWhole(t *testing.T) {
	t.Parallel()
	inRoom(t, &room{speech: [][2]time.Duration{{200 * ms, 1280 * ms}}}, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		if a := listen(0, time.Second); a.text != "1.08s" {
			t.Errorf("%+v", a)
		}
	})
}

func TestTheWordsAreReadyAtTheReleaseAfterAPause(t *testing.T) {
	t.Parallel()
	r := &room{speech: [][2]time.Duration{{200 * ms, time.Second}}}
	inRoom(t, r, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		a := listen(0, 1610*ms)
		if a.text != "800ms" || a.done != 1610*ms || r.heard.Load() != 1 {
			t.Errorf("%+v after %d transcriptions", a, r.heard.Load())
		}
	})
}

func TestATapEndsAtALongPauseOnly(t *testing.T) {
	t.Parallel()
	r := &room{hiss: 0.001, speech: [][2]time.Duration{{1000 * ms, 2000 * ms}, {2500 * ms, 3000 * ms}, {11 * time.Second, time.Hour}}}
	inRoom(t, r, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		if a := listen(0, 0); a.text != "1.5s" || a.done > 4*time.Second {
			t.Errorf("a command with a short pause: %+v", a)
		}
		a := listen(5*time.Second, 0)
		if a.text != "" || a.err != nil || a.done > 11*time.Second {
			t.Errorf("nobody speaks: %+v", a)
		}
		if a := listen(12*time.Second, 0); (total(a.text) - 30*time.Second).Abs() > frameTime {
			t.Errorf("a television that talks on: %+v", a)
		}
	})
}

func TestARequestMadeWhileTheModelsLoadIsHeardUpToItsRelease(t *testing.T) {
	t.Parallel()
	r := &room{hiss: 0.001, loadedAt: 3 * time.Minute, speech: [][2]time.Duration{{200 * ms, 1200 * ms}, {5 * time.Second, time.Minute}}}
	inRoom(t, r, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		if a := listen(0, 2*time.Second); a.text != "1s" || a.ready > 100*ms {
			t.Errorf("%+v", a)
		}
	})
}

func TestOnlyTheLastPartOfALongRequestIsLeftAtTheRelease(t *testing.T) {
	t.Parallel()
	r := &room{hiss: 0.001, speech: [][2]time.Duration{{time.Second, 8 * time.Second}, {9 * time.Second, 11 * time.Second}}}
	inRoom(t, r, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		if a := listen(0, 11*time.Second); a.text != "7s 2s" || r.heard.Load() != 2 {
			t.Errorf("%+v after %d transcriptions", a, r.heard.Load())
		}
	})
}

func TestAMutedDeviceIsNamed(t *testing.T) {
	t.Parallel()
	inRoom(t, &room{}, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		a := listen(0, time.Second)
		if a.err == nil || !strings.Contains(a.err.Error(), "“Desk Mic” gives only silence") {
			t.Errorf("%+v", a)
		}
	})
}

func TestTheDeviceClosesAMinuteAfterTheLastTurn(t *testing.T) {
	t.Parallel()
	r := &room{hiss: 0.001}
	inRoom(t, r, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		listen(0, time.Second)
		listen(50*time.Second, 51*time.Second)
		time.Sleep(59 * time.Second)
		before := r.open.Load()
		time.Sleep(2 * time.Second)
		if after := r.open.Load(); before != 1 || after != 0 {
			t.Errorf("%d open after 59 s, %d after 61 s", before, after)
		}
	})
}

func TestADeviceThatStopsIsReportedAndClosed(t *testing.T) {
	t.Parallel()
	r := &room{hiss: 0.001, diesAt: time.Second}
	inRoom(t, r, func(_ *Listener, listen func(press, release time.Duration) attempt) {
		a := listen(0, 0)
		if a.err == nil || !strings.Contains(a.err.Error(), "stopped sending") || r.open.Load() != 0 {
			t.Errorf("%+v with %d open", a, r.open.Load())
		}
	})
}
