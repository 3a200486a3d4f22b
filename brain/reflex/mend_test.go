package reflex

import (
	"fmt"
	"testing"
)

func TestMisheardKeywordsAndJoinedLengths(t *testing.T) {
	t.Parallel()
	r := load(t)
	for text, want := range map[string]string{
		"Set a time-up for 40 seconds.":              `[{set_timer {"seconds":40}}]`,
		"Paanj minute ka taimur lagao.":              `[{set_timer {"seconds":300}}]`,
		"Take a screen short":                        `[{screenshot {}}]`,
		"Set a timer for 2 minutes and 10 seconds":   `[{set_timer {"seconds":130}}]`,
		"Set a table for 4 minutes from the theatre": `[]`,
	} {
		if got, _ := r.Match(t.Context(), text); fmt.Sprintf("%s", got.Calls) != want {
			t.Errorf("%q is %s", text, got.Calls)
		}
	}
}
