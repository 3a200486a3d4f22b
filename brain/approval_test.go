package brain

import (
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
)

func TestOnlyAFirstYesInTimeRunsAnAction(t *testing.T) {
	t.Parallel()
	byMenu := func(answers ...bool) func(*stage, int64) {
		return func(s *stage, id int64) {
			time.Sleep(event.Moment)
			for _, yes := range answers {
				s.Answer(id, yes)
			}
		}
	}
	held := func(s *stage, _ int64) { s.hold() }
	late := func(s *stage, id int64) {
		time.Sleep(approvalTimeout)
		s.Answer(id, true)
	}
	early := func(s *stage, id int64) {
		time.Sleep(event.Moment - time.Millisecond)
		s.Answer(id, true)
	}
	earlyNoThenYes := func(s *stage, id int64) {
		s.Answer(id, false)
		byMenu(true)(s, id)
	}
	dictating := func(s *stage, _ int64) {
		s.DictationKey(true)
		time.Sleep(time.Second)
		s.DictationKey(false)
	}
	typed := func(after time.Duration, text string) func(*stage, int64) {
		return func(s *stage, _ int64) {
			time.Sleep(after)
			s.Submit(Request{Text: text, Typed: true})
		}
	}
	heldAtLast := func(s *stage, _ int64) {
		s.Talk()
		time.Sleep(5 * time.Second)
		s.hold()
	}
	for name, c := range map[string]struct {
		lines  []string
		answer func(s *stage, id int64)
		ran    string
	}{
		"silence":               {answer: byMenu()},
		"yes, then no":          {answer: byMenu(true, false), ran: "screenshot"},
		"no, then yes":          {answer: byMenu(false, true)},
		"another's yes":         {answer: func(s *stage, id int64) { s.Answer(id+1, true) }},
		"an early yes":          {answer: early},
		"an early no, then yes": {answer: earlyNoThenYes, ran: "screenshot"},
		"a dictated yes":        {lines: []string{"Yes"}, answer: dictating, ran: "Yes"},
		"a dictated command":    {lines: []string{"screenshot."}, answer: dictating, ran: "screenshot."},
		"a typed yes":           {answer: typed(event.Moment, "Yes, go ahead"), ran: "screenshot"},
		"a typed no":            {answer: typed(event.Moment, "no")},
		"a yes typed ahead":     {answer: typed(0, "yes")},
		"a late yes":            {answer: late},
		"a stop":                {answer: func(s *stage, _ int64) { s.Stop() }},
		"haan, key held":        {lines: []string{"Haan."}, answer: held, ran: "screenshot"},
		"no, key held":          {lines: []string{"No."}, answer: held},
		"yes, key not held":     {lines: []string{"Yes."}, answer: func(s *stage, _ int64) { s.Talk() }},
		"yes again, key held":   {lines: []string{"Yes.", "Yes."}, answer: heldAtLast, ran: "screenshot"},
		"something else":        {lines: []string{battery}, answer: held, ran: "get_battery_status"},
	} {
		scene(t, name, c.lines, func(t *testing.T, s *stage) {
			s.ask(screenshot)
			c.answer(s, until[event.Approval](s).ID)
			if got := s.story(); strings.Count(got, "answered") != 1 || strings.Count(got, "idle") != 1 {
				t.Errorf("got %s", got)
			}
			s.expect(ran, strings.Fields(c.ran)...)
		})
	}
}

func TestAnotherTurnsEndLeavesAnApprovalOpen(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.ask(screenshot)
		id := until[event.Approval](s).ID
		s.Withdraw(s.ask(battery))
		s.ring(tea)
		until[event.Done](s)
		until[event.Done](s)
		s.Answer(id, true)
		s.rest()
		s.expect(ran, "screenshot")
	})
}

func TestAPolicyAnswersWithoutAsking(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.Submit(Request{Text: screenshot, Approve: AlwaysNo})
		s.Submit(Request{Text: screenshot, Approve: AlwaysYes})
		if got := s.story(); strings.Contains(got, "approval") {
			t.Errorf("got %s", got)
		}
		s.expect(ran, "screenshot")
	})
}
