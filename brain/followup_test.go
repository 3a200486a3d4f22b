package brain

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAFollowUpRunsOnlyWhatIsMeantForJarvis(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		line   string
		nearby []string
		ran    string
	}{
		"a command":                {line: battery, nearby: []string{battery}, ran: "get_battery_status get_battery_status"},
		"a remark to someone else": {line: battery, nearby: []string{"we had pasta last night", battery}, ran: "get_battery_status"},
		"a yes from afar":          {line: battery, nearby: []string{"!" + screenshot, "yes"}, ran: "get_battery_status"},
		"the missing slot":         {line: "set a timer", nearby: []string{"ten minutes"}, ran: "set_timer"},
	} {
		scene(t, name, []string{c.line}, func(_ *testing.T, s *stage) {
			s.nearby = c.nearby
			s.hold()
			s.rest()
			s.expect(ran, strings.Fields(c.ran)...)
		})
	}
}

func TestAFollowUpKnowsWhetherTheReplyWasAQuestion(t *testing.T) {
	onStage(t, []string{battery}, func(t *testing.T, s *stage) {
		s.hold()
		s.rest()
		s.Submit(Request{Text: "set a timer", Quiet: true})
		s.rest()
		s.ask("set a timer")
		s.rest()
		s.with(func() {
			if want := []Occasion{{Spoken: true}, {Question: true}}; !slices.Equal(s.occasions, want) {
				t.Errorf("got %+v", s.occasions)
			}
		})
	})
}

func TestAQuestionForASlotStaysOpenForAMinuteAlsoAcrossARing(t *testing.T) {
	t.Parallel()
	for wait, want := range map[time.Duration][]string{answerTime / 2: {"set_timer"}, answerTime: nil} {
		scene(t, wait.String(), nil, func(_ *testing.T, s *stage) {
			s.ask("set a timer")
			s.ring(tea)
			time.Sleep(wait)
			s.ask("ten minutes")
			s.rest()
			s.expect(ran, want...)
		})
	}
}
