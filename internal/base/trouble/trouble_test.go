package trouble

import (
	"errors"
	"slices"
	"testing"

	"jarvis/internal/base/event"
)

func TestOnlyAChangeOfAFaultIsPublished(t *testing.T) {
	t.Parallel()
	board := Board{Bus: &event.Bus{}}
	events, unsubscribe := board.Bus.Subscribe()
	board.Set("voice", nil)
	board.Set("voice", errors.New("it is hoarse"))
	board.Of("voice")(errors.New("it is hoarse"))
	board.Set("key", nil)
	board.Set("voice", nil)
	board.Report(nil)
	unsubscribe()

	var got []event.Body
	for e := range events {
		got = append(got, e.Body)
	}
	want := []event.Body{event.Trouble{Topic: "voice", Message: "It is hoarse."}, event.Trouble{Topic: "voice"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
