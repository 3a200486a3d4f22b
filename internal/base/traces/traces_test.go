package traces

import (
	"slices"
	"testing"
)

func TestTheWordsAreBlankedInAnyCaseFormOrEncoding(t *testing.T) {
	t.Parallel()
	words := Words{"cat", "café", "4417"}
	const text, want = "Cats in the CAFE\u0301: 4417, not 44. A catalogue.", "… in the …: …, not 44. A catalogue."
	if got := words.Blank(text); got != want {
		t.Errorf("got %q", got)
	}
	if words.AreToldIn("a cat") || !words.AreToldIn(TextOf([]byte(`{"a":["x\ncat"],"b":4417}`))) {
		t.Error("one word tells of them, or two do not")
	}
	if got := append(words, "peanuts").Telling(); !slices.Equal(got, Words{"4417", "peanuts"}) {
		t.Errorf("got %q", got)
	}
}
