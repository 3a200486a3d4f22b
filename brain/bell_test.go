package brain

import (
	"fmt"
	"testing"
	"time"

	"jarvis/internal/base/event"
)

var (
	tea   = event.Timer{ID: 1, Kind: "timer", Ringing: "Your tea timer is up."}
	pills = event.Timer{ID: 2, Kind: reminder, Ringing: "Reminder: pills."}
)

const (
	intoTheBell  = 500 * time.Millisecond
	intoTheWords = 1500 * time.Millisecond
	afterTheRing = 3 * time.Second
)

func (s *stage) ring(timers ...event.Timer) {
	s.bell.Show(event.Timers{Timers: timers})
	s.bell.Sound()
}

func (s *stage) dismiss(timers []int64) error {
	s.note(dismissed, fmt.Sprint(timers))
	return nil
}

func TestATimerRingsWhileTheModelThinksAndLeavesTheTurnAlone(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.modelTime = time.Minute
		s.ask(song)
		time.Sleep(time.Second)
		s.ring(tea)
		time.Sleep(afterTheRing)
		s.expect(sounded, "hum", "ring", tea.Ringing)
		if got := s.story(); got != "heard thinking timers response completed error speaking failed idle" {
			t.Errorf("got %s", got)
		}
	})
}

func TestARingAndAReplyTakeTurnsAtTheSpeaker(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		after time.Duration
		want  []string
	}{
		"due while the tool runs":      {after: 500 * time.Millisecond, want: []string{"ring", tea.Ringing, "Done."}},
		"due while the reply is heard": {after: 1500 * time.Millisecond, want: []string{"Done.", "ring", tea.Ringing}},
	} {
		scene(t, name, nil, func(_ *testing.T, s *stage) {
			s.ask(battery)
			time.Sleep(c.after)
			s.ring(tea)
			s.rest()
			s.expect(sounded, c.want...)
		})
	}
}

func TestARingWaitsForTheMicrophone(t *testing.T) {
	onStage(t, nil, func(_ *testing.T, s *stage) {
		s.Key(true)
		s.ring(tea)
		time.Sleep(10 * time.Second)
		s.expect(sounded)
		s.Key(false)
		s.rest()
		s.expect(sounded, "ring", tea.Ringing)
	})
}

func TestWhatDismissesARing(t *testing.T) {
	t.Parallel()
	key, stop := (*stage).hold, (*stage).Stop
	name := func(s *stage) { s.Wake(s.Listen) }
	for title, c := range map[string]struct {
		timer     event.Timer
		after     time.Duration
		user      func(*stage)
		says      string
		dismisses bool
	}{
		"the key, at a timer's bell":        {timer: tea, after: intoTheBell, user: key, dismisses: true},
		"the key, before a reminder's end":  {timer: pills, after: intoTheWords, user: key},
		"the key, after a reminder":         {timer: pills, after: afterTheRing, user: key, dismisses: true},
		"the key, minutes after a reminder": {timer: pills, after: 3 * time.Minute, user: key},
		"the key and stop":                  {timer: pills, after: intoTheWords, user: key, says: "Stop.", dismisses: true},
		"the name and a command":            {timer: pills, after: afterTheRing, user: name, says: battery},
		"the name and stop":                 {timer: pills, after: afterTheRing, user: name, says: "Stop.", dismisses: true},
		"the menu's stop":                   {timer: pills, after: intoTheBell, user: stop, dismisses: true},
		"muting":                            {timer: tea, after: afterTheRing, user: (*stage).Halt},
	} {
		scene(t, title, []string{c.says}, func(_ *testing.T, s *stage) {
			s.ring(c.timer)
			time.Sleep(c.after)
			c.user(s)
			s.rest()
			if c.dismisses {
				s.expect(dismissed, fmt.Sprint([]int64{c.timer.ID}))
			} else {
				s.expect(dismissed)
			}
		})
	}
}

func TestAReminderThatWasCutOffIsSaidAfterTheTurn(t *testing.T) {
	onStage(t, []string{battery}, func(_ *testing.T, s *stage) {
		s.ring(pills)
		time.Sleep(intoTheBell)
		s.Wake(s.Listen)
		s.rest()
		s.expect(sounded, "Done.", "ring", pills.Ringing)
	})
}

func TestStoppingAReplySparesTheReminderThatWaitsBehindIt(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(*stage){
		"by the menu": (*stage).Stop,
		"in writing":  func(s *stage) { s.ask("stop") },
		"in speech":   (*stage).hold,
	} {
		scene(t, name, []string{"Stop."}, func(_ *testing.T, s *stage) {
			s.ask(battery)
			until[event.Speaking](s)
			s.ring(pills)
			stop(s)
			s.rest()
			s.expect(dismissed)
			s.expect(sounded, "ring", pills.Ringing)
		})
	}
}

func TestARingEndsWhenItsTimerIsSnoozed(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.ring(tea)
		time.Sleep(intoTheBell)
		s.bell.Show(event.Timers{Timers: []event.Timer{{ID: tea.ID, Kind: tea.Kind}}})
		s.rest()
		s.expect(sounded)
	})
}

func TestWhatMayNotSoundIsShownAndOnlyAStopDismissesIt(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.bell = s.NewBell(s.dismiss, func(isAlarm bool) bool { return isAlarm })
		s.bell.Tell("You missed one.")
		s.ring(pills)
		if got := s.story(); got != "notice timers" {
			t.Errorf("got %s", got)
		}
		s.hold()
		s.expect(dismissed)
		s.Stop()
		s.expect(dismissed, "[2]")
		s.ring(event.Timer{ID: 3, Kind: alarm, Ringing: "Wake up."})
		s.rest()
		s.expect(sounded, "ring", "Wake up.")
	})
}
