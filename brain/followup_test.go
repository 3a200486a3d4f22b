package brain

import (
	"slices"
	"testing"
)

func TestAFollowUpRunsOnlyWhatIsMeantForJarvis(t *testing.T) {
	for name, c := range map[string]struct{ nearby, ran []string }{
		"a command":                       {[]string{battery}, []string{"get_battery_status", "get_battery_status"}},
		"a remark to someone else":        {[]string{"we had pasta last night", battery}, []string{"get_battery_status"}},
		"high risk, with a yes from afar": {[]string{"!take a screenshot", "yes"}, []string{"get_battery_status"}},
	} {
		onStage(t, name, []string{battery}, func(t *testing.T, s *stage) {
			s.nearby = c.nearby
			s.hold()
			if story := s.story(); !slices.Equal(s.ran, c.ran) {
				t.Errorf("ran %v: %s", s.ran, story)
			}
		})
	}
}
