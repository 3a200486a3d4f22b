package brain

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
)

func told(events []event.Event) (said []string) {
	for _, e := range events {
		switch body := e.Body.(type) {
		case event.Response:
			said = append(said, body.Speak)
		case event.Notice:
			said = append(said, body.Title)
		}
	}
	return said
}

func TestAfterAnErasureNothingIsSaidAgainAndTheRunningTurnTellsNoMore(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.ask(battery)
		s.rest()
		s.ask(battery)
		until[event.Executing](s)
		if err := s.Erase(); err != nil {
			t.Fatal(err)
		}
		if got := s.story(); got != "erased idle stopped" {
			t.Errorf("got %s", got)
		}
		s.ask("say that again")
		if got := told(s.rest()); !slices.Equal(got, []string{"I have said nothing yet."}) {
			t.Errorf("said %q", got)
		}
	})
}

func TestAStopSaysHowManyWaitingRequestsItHasDropped(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(s *stage){
		"the button": func(s *stage) { s.Stop() }, "the word": func(s *stage) { s.ask("stop") }, "the key": func(s *stage) { s.hold() },
	} {
		scene(t, name, nil, func(t *testing.T, s *stage) {
			for range 3 {
				s.ask(battery)
			}
			stop(s)
			if got := told(s.rest()); !slices.Equal(got, []string{"Stopped, and dropped 2 waiting requests."}) {
				t.Errorf("said %q", got)
			}
		})
	}
}

func TestADoubleClickOnAButtonMakesOneCall(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		for _, pause := range []time.Duration{event.Moment / 2, 5 * time.Second, 0} {
			s.Button("get_battery_status")
			time.Sleep(pause)
		}
		if got := s.story(); strings.Count(got, "completed") != 2 {
			t.Errorf("got %s", got)
		}
	})
}
