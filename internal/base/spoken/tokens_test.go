package spoken

import (
	"slices"
	"testing"
)

func TestTokensLoseCaseAndPunctuationButKeepANumberWhole(t *testing.T) {
	t.Parallel()
	if got := Joined(tokensOf("It’s 7:30pm, isn't it? 1,000.5!")); got != "its 7:30 pm isnt it 1,000.5" {
		t.Errorf("got %q", got)
	}
}

func TestTheSpellingsOfAHindiWordFoldAlike(t *testing.T) {
	t.Parallel()
	for _, word := range []string{"awaaz", "aavaj", "awaz"} {
		if got := Fold(word); got != "avaj" {
			t.Errorf("%q is %q", word, got)
		}
	}
}

func TestTheTextBetweenTokensKeepsItsSymbols(t *testing.T) {
	t.Parallel()
	if got := Tokenise("open: ~/Notes, please").Between(1, 2); got != "~/Notes" {
		t.Errorf("got %q", got)
	}
}

func TestCommandsArePartedAtTheLongestJoinerOfAnyLanguage(t *testing.T) {
	t.Parallel()
	got := Joiner.Split("mute, and then lock aur phir pause the band Then stop", -1)
	if want := []string{"mute", "lock", "pause the band", "stop"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
