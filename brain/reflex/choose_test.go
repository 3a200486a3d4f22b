package reflex

import (
	"fmt"
	"testing"

	"jarvis/act"
	"jarvis/brain/reflex/classify"
	"jarvis/internal/base/lang"
)

func TestAnAnswerPicksOneStoredThingByItsPlaceOrItsWords(t *testing.T) {
	t.Parallel()
	question := Choosing("delete it", act.Call{Tool: "cancel_timer"}, []act.Choice{
		{Name: lang.Text("the reminder “call Sam” for 5:00 PM today"), Pick: 1},
		{Name: lang.Text("the reminder “call Sam about the party” for 1:00 PM tomorrow"), Pick: 2},
	})
	for answer, want := range map[string]string{
		"The first one.": "[1]", "the last": "[2]", "doosra wala": "[2]", "both of them": "[1 2]", "The one at five.": "[1]", "5 pm": "[1]",
		"the one about the party": "[2]", "the one at one": "[2]", "tomorrow's": "[2]", "neither": Cancel, "No.": Cancel,
		"call Sam": "[]", "the third": "[]", "yes": "[]", "what time is it": "[]", "not the first": "[]",
	} {
		command, _ := question.Answer(answer)
		var picks []int64
		for _, call := range command.Calls {
			picks = append(picks, call.Pick)
		}
		if got := fmt.Sprint(picks); got != want && command.Intent != want {
			t.Errorf("%q picks %s, want %s", answer, got, want)
		}
	}
}

func TestAWordThatOnlySoundsLikeAnAnswerIsNone(t *testing.T) {
	t.Parallel()
	r := load(t)
	for _, text := range []string{"Ha ha", "Ha!", "cup", "Bass.", "rook", "just a cup", "bass please", "Matt", "nay nay", "tick"} {
		if _, isAnswer := YesOrNo(text); isAnswer || IsStop(text) || r.Cancels(text) {
			t.Errorf("%q is an answer or a stop", text)
		}
	}
}

func TestALoneWordIsACommandOnlyIfItIsAWordOfThatCommand(t *testing.T) {
	t.Parallel()
	r := load(t)
	sureOfCancel := func(string) classify.Guess { return classify.Guess{Intent: Cancel, Sure: true} }
	for text, want := range map[string]bool{"Wolf.": false, "Jarvis, chop": false, "Enough!": true, "leave it be": true} {
		if _, ok := r.MatchBy(text, sureOfCancel); ok != want {
			t.Errorf("%q: understood %v", text, ok)
		}
	}
}

func TestOnlyItsOwnWordsReachUndo(t *testing.T) {
	t.Parallel()
	r := load(t)
	sureOfUndo := func(string) classify.Guess { return classify.Guess{Intent: "action.undo", Sure: true} }
	for text, want := range map[string]bool{"Copy that": false, "paste that": false, "put it back": false, "Oops, undo that.": true} {
		if got, _ := r.MatchBy(text, sureOfUndo); (got.Intent == "action.undo") != want {
			t.Errorf("%q is %q", text, got.Intent)
		}
	}
}
