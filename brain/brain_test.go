package brain

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

const wholeTurn = "transcribing heard thinking executing tool_result response speaking completed idle"

func TestATurnTellsOfEachStage(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		battery: "listening " + wholeTurn,
		"":      "listening transcribing unheard idle",
		song:    "listening transcribing heard thinking error speaking failed idle",
	} {
		scene(t, line, []string{line}, func(t *testing.T, s *stage) {
			s.hold()
			if got := s.story(); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestTheKeyInterruptsAtAnyStage(t *testing.T) {
	t.Parallel()
	once, twice := []string{"get_battery_status"}, []string{"get_battery_status", "get_battery_status"}
	for name, c := range map[string]struct {
		line  string
		after time.Duration
		ran   []string
	}{
		"hearing":  {line: battery, after: 500 * time.Millisecond, ran: once},
		"thinking": {line: song, after: 1500 * time.Millisecond, ran: once},
		"acting":   {line: battery, after: 1500 * time.Millisecond, ran: once},
		"speaking": {line: battery, after: 2500 * time.Millisecond, ran: twice},
	} {
		scene(t, name, []string{c.line, battery}, func(t *testing.T, s *stage) {
			s.hold()
			s.ask(battery) // queued, and dropped by the key
			time.Sleep(c.after)
			s.hold()
			got := s.story()
			if strings.Count(got, "stopped") != 2 || !strings.HasSuffix(got, wholeTurn) || strings.Count(got, "idle") != 1 {
				t.Errorf("got %s", got)
			}
			s.expect(ran, c.ran...)
		})
	}
}

func TestAPauseEndsTheRecordingOfAKeyWhoseReleaseIsLost(t *testing.T) {
	onStage(t, []string{battery}, func(t *testing.T, s *stage) {
		s.Key(true)
		s.KeyLost()
		if got := s.story(); got != "listening "+wholeTurn {
			t.Errorf("got %s", got)
		}
	})
}

func TestTypedRequestsWaitTheirTurnButStopDoesNot(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		for range 3 {
			s.ask(battery)
		}
		time.Sleep(2500 * time.Millisecond)
		s.ask("Stop!")
		if got := s.story(); strings.Count(got, "stopped") != 2 {
			t.Errorf("got %s", got)
		}
		s.expect(ran, "get_battery_status")
	})
}

func TestARequestIsRefusedWithItsReason(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		for range maxTurns {
			s.ask(battery)
		}
		for text, want := range map[string]string{
			" \n":                          "the request is empty",
			strings.Repeat("é", MaxText+1): "the request has 8001 characters, and the limit is 8000",
			battery:                        "32 requests are waiting already; let them finish, or stop them",
		} {
			if _, err := s.Submit(Request{Text: text}); err == nil || err.Error() != want {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		s.ask("stop")
	})
}

func TestACueComesWhileTheModelLoadsAndCommandsWorkWithoutIt(t *testing.T) {
	onStage(t, nil, func(_ *testing.T, s *stage) {
		s.ask(song)
		s.ask(battery)
		s.rest()
		s.expect(sounded, "hum", "No model.", "Done.")
	})
}

func TestRepliesAreWordedInTheLanguageOfTheMoment(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.Language = func() *lang.Language { return lang.Named("hi-Latn") }
		s.ask("say that again")
		s.ask(battery + " and set a timer for 5 minutes")
		s.Submit(Request{Phrase: lang.Length(2 * time.Hour)})
		s.ask(screenshot)
		if q := until[event.Approval](s); q.Summary != "screenshot chalaun?" {
			t.Errorf("the question is %q", q.Summary)
		}
		s.expect(sounded, "Maine abhi kuch kaha hi nahi.", "Ho gaya.", "2 ghante")
		s.expect(ran, "get_battery_status", "set_timer")
	})
}

func TestAReplyThatCannotBeSaidIsShown(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.voiceless = errors.New("there is no speaker")
		s.ask(battery)
		want := event.Notice{Title: "Done.", Text: "This was not said aloud: there is no speaker."}
		if got := until[event.Notice](s); got != want || until[event.Done](s).Outcome != event.Completed {
			t.Errorf("got %+v", got)
		}
	})
}

func TestACrashEndsOnlyItsOwnTurn(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.Submit(Request{Say: "hello", Wanted: func() bool { panic("oops") }})
		s.ask(battery)
		s.rest()
		s.expect(sounded, "Something went wrong inside Jarvis (oops); the log has the details.", "Done.")
	})
}

func TestABrainUnderRandomUseEndsEachTurnAndApprovalOnce(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		say := func() string {
			return []string{battery, screenshot, song, "yes", "no", "stop", "set a timer"}[random.IntN(7)]
		}
		scene(t, fmt.Sprint(seed), nil, func(t *testing.T, s *stage) {
			var submitted []int64
			for range 40 {
				s.lines, s.nearby = append(s.lines, say()), append(s.nearby, say())
			}
			actions := []func(){
				s.hold, s.Talk, s.Brain.Dictate, s.Stop,
				func() { s.Wake(s.Listen) },
				func() { s.ring(tea, pills) },
				func() { submitted = append(submitted, s.ask(say())) },
				func() { submitted = append(submitted, s.ask(screenshot)) },
				func() { s.Answer(random.Int64N(60), random.IntN(2) == 0) },
				func() { s.Withdraw(random.Int64N(60)) },
			}
			for range 60 {
				actions[random.IntN(len(actions))]()
				time.Sleep(time.Duration(random.IntN(3000)) * time.Millisecond)
			}
			time.Sleep(time.Hour)
			checkBalanced(t, submitted, s.rest())
		})
	}
}

func checkBalanced(t *testing.T, submitted []int64, events []event.Event) {
	ends, approvals := map[int64]int{}, map[int64]int{}
	for _, id := range submitted {
		ends[id] = 0
	}
	var stage event.Body
	for _, e := range events {
		if ends[e.Turn] > 0 {
			t.Errorf("%s came after the end of turn %d", e.Type(), e.Turn)
		} else if e.Turn != 0 {
			ends[e.Turn] = 0
		}
		switch body := e.Body.(type) {
		case event.Done:
			ends[e.Turn]++
		case event.Approval:
			approvals[body.ID]++
		case event.Answered:
			approvals[body.ID]--
		case event.Idle, event.Listening, event.Transcribing, event.Thinking, event.Executing, event.Speaking:
			stage = body
		}
	}
	for turn, n := range ends {
		if n != 1 {
			t.Errorf("turn %d ended %d times", turn, n)
		}
	}
	for id, open := range approvals {
		if open != 0 {
			t.Errorf("approval %d was answered %d times", id, 1-open)
		}
	}
	if stage != (event.Idle{}) {
		t.Errorf("the views end at %T", stage)
	}
}

func TestATypedRequestIsShownWaitingAndCutsOnlyTheSpeechShort(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.ask(battery)
		until[event.Executing](s)
		s.Submit(Request{Text: battery, Typed: true})
		if waiting := until[event.Queued](s); waiting.Text != battery {
			t.Errorf("got %+v", waiting)
		}
		if story := s.story(); strings.Count(story, "response") != 2 || strings.Count(story, "completed") != 2 {
			t.Errorf("got %s", story)
		}
		s.expect(ran, "get_battery_status", "get_battery_status")
		if said := s.notes[sounded]; len(said) != 1 {
			t.Errorf("%q was said to its end", said)
		}
	})
}
