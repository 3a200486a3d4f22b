package act

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

var hinglish = lang.Named("hinglish")

// dimmer is a gate with a tool whose change is taken back by undo.
func dimmer(t *testing.T, undo func(room string) error) *Gate {
	data, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "data.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { data.Close() })
	dimming := Reversible[string]{
		Kind:     "dim",
		Undo:     func(_ context.Context, room string, _ []byte) error { return undo(room) },
		Describe: func(room string) lang.Phrase { return lang.And(lang.Text(room), lang.Text("stairs")) },
	}
	dim := New(Spec[lampParams]{Name: "dim", Plan: func(_ context.Context, _ *Caller, p lampParams) (Plan, error) {
		return Plan{
			Snapshot: func(context.Context) (*store.Change, error) { return dimming.Record(p.Room, nil) },
			Run:      func(context.Context) (Result, error) { return Result{Reply: Done}, nil },
		}, nil
	}})
	gate := NewGate(dim, Undo(data, dimming))
	gate.Journal = data
	gate.Do(t.Context(), &Caller{}, call("dim", `{"room":"hall"}`))
	return gate
}

func TestUndoNamesTheChangeInEachLanguage(t *testing.T) {
	t.Parallel()
	undone := ""
	gate := dimmer(t, func(room string) error {
		undone = room
		return nil
	})
	got := gate.Do(t.Context(), &Caller{}, call("undo", ""))
	said := got.Reply.In(hinglish)
	if undone != "hall" || !got.Outside || got.Text != "Undid hall and stairs." || said != "Wapas le liya: hall aur stairs." {
		t.Errorf("undid %q, and got %+v", undone, got)
	}
	if got := gate.Do(t.Context(), &Caller{}, call("undo", "")); got.Reply.In(hinglish) != "Undo karne ko kuch nahi hai." {
		t.Errorf("a second undo gave %+v", got)
	}
}

func TestAChangeStaysInTheJournalUnlessItIsGoneForGood(t *testing.T) {
	t.Parallel()
	for failure, wanted := range map[error]int{errors.New("the switch is stuck"): 2, ErrGone: 1} {
		tries := 0
		gate := dimmer(t, func(string) error {
			tries++
			return failure
		})
		first := gate.Do(t.Context(), &Caller{}, call("undo", ""))
		gate.Do(t.Context(), &Caller{}, call("undo", ""))
		if first.Status != event.Failed || tries != wanted {
			t.Errorf("after %q it was tried %d times", failure, tries)
		}
	}
}

func TestWordsUndoOnlyTheLastThingDoneAndAskAboutAnythingOlder(t *testing.T) {
	t.Parallel()
	ring := func(t *testing.T, g *Gate) {
		g.Perform(t.Context(), Plan{Run: func(context.Context) (Result, error) { return Result{}, nil }})
	}
	wait := func(*testing.T, *Gate) { time.Sleep(time.Hour) }
	for name, c := range map[string]struct {
		caller    Caller
		meanwhile func(t *testing.T, g *Gate)
		want      string
	}{
		"at once":              {caller: Caller{Words: "undo that"}, want: "Undid hall"},
		"after something else": {caller: Caller{Words: "undo that"}, want: "an earlier one: hall", meanwhile: ring},
		"much later":           {caller: Caller{Words: "undo that"}, want: "an earlier one: hall", meanwhile: wait},
		"by the model":         {caller: Caller{Words: "copy that", Model: true}, want: "got no yes: Undo hall"},
		"by a script":          {want: "Undid hall", meanwhile: ring},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				gate := dimmer(t, func(string) error { return nil })
				if c.meanwhile != nil {
					c.meanwhile(t, gate)
				}
				if got := gate.Do(t.Context(), &c.caller, call("undo", "")); !strings.Contains(got.Text, c.want) {
					t.Errorf("got %q", got.Text)
				}
			})
		})
	}
}

func TestAnUndoThatHasWaitedSparesWhatWasDoneMeanwhile(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		gate := dimmer(t, func(room string) error { return errors.New("undid " + room) })
		var named []string
		gate.Undoable = func(change lang.Phrase) { named = append(named, change.In(lang.English)) }
		pressed := time.Now()
		time.Sleep(time.Second)
		gate.Do(t.Context(), &Caller{}, call("dim", `{"room":"attic"}`))
		if got := gate.Do(t.Context(), &Caller{Since: pressed}, call("undo", "")); !strings.HasPrefix(got.Text, "nothing was undone") {
			t.Errorf("the button: %q", got.Text)
		}
		if got := gate.Do(t.Context(), &Caller{Since: pressed, Words: "undo"}, call("undo", "")); !got.Declined {
			t.Errorf("the words: %q", got.Text)
		}
		if !slices.Equal(named, []string{"attic and stairs"}) {
			t.Errorf("the views were told %q", named)
		}
	})
}
