package reflex

import (
	"fmt"
	"testing"
)

func TestOnlyTheHardPartOfARequestIsLeftForTheModel(t *testing.T) {
	t.Parallel()
	r := load(t)
	for request, want := range map[string]string{
		"mute, take a screenshot and tell me why the sky is blue":       "2|tell me why the sky is blue|0",
		"name a city in Peru, then set a timer for five minutes":        "0|name a city in Peru|1",
		"pause the music and explain inflation and lock the screen":     "1|explain inflation|1",
		"if it is late, mute and lock the screen":                       "0|if it is late, mute and lock the screen|0",
		"find my resume and open it":                                    "0|find my resume and open it|0",
		"tell me how to take a screenshot and lock the screen":          "0|tell me how to take a screenshot and lock the screen|0",
		"write a note that says buy milk and set a timer for 5 minutes": "0|write a note that says buy milk and set a timer for 5 minutes|0",
	} {
		before, hard, after := r.Divide(t.Context(), request)
		if got := fmt.Sprint(len(before.Calls), "|", hard, "|", len(after.Calls)); got != want {
			t.Errorf("%q gives %s", request, got)
		}
	}
}
