package dictation

import (
	"context"
	"errors"
	"strings"
	"testing"

	"jarvis/internal/base/heard"
)

func TestAMissingPartTakesItsPlaceAtARetry(t *testing.T) {
	t.Parallel()
	var last Last
	tries := 0
	var again func(context.Context) heard.Part
	again = func(context.Context) heard.Part {
		tries++
		if tries < 3 {
			return heard.Part{Err: errors.New("out of memory"), Again: again}
		}
		return heard.Part{Text: "Come to my address."}
	}
	record := last.Begin(map[string]string{"my address": "12 Park Street"})
	typed := record.Add(heard.Part{Text: "Dear Asha."}) + record.Add(again(t.Context())) + record.Add(heard.Part{Text: "Love, Ravi."})
	missing, _ := record.Missing()
	if typed != "Dear Asha. Love, Ravi." || missing != 1 {
		t.Fatalf("%q was typed, with %d missing", typed, missing)
	}
	last.Begin(nil) // one in which nothing is said loses nothing
	_, err := last.Retry(t.Context())
	if err == nil || !strings.Contains(err.Error(), "still cannot be recognised: out of memory") {
		t.Errorf("the first retry gave %v", err)
	}
	found, _ := last.Retry(t.Context())
	whole, _ := last.Text()
	if found != "Come to 12 Park Street." || whole != "Dear Asha. Come to 12 Park Street. Love, Ravi." {
		t.Errorf("found %q, and the whole is %q", found, whole)
	}
	if _, err := last.Retry(t.Context()); err == nil {
		t.Error("there was something to retry once more")
	}
}
