package spoken

import (
	"slices"
	"strconv"
	"testing"
)

func TestEachSmallNumberReadsBackFromItsWords(t *testing.T) {
	for n := range 1000 {
		words := InWords(strconv.Itoa(n))
		if got, ok := ParseNumber(Tokenise(words).Tokens); !ok || got != float64(n) {
			t.Fatalf("%d is %q, which reads as %v", n, words, got)
		}
	}
}

func TestOnlyAnEnglishNumberHasASecondSpelling(t *testing.T) {
	for text, want := range map[string][]string{"7": {"7", "seven"}, "Forty two": {"Forty two", "42"}, "do": {"do"}, "stop": {"stop"}} {
		if got := Spellings(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestSoundsAreComparedAcrossScriptsAndSpellings(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		alike bool
	}{{"Стоп.", "stop", true}, {"Στοπ", "Stop!", true}, {"15", "fifteen", true}, {"café", "cafe", true}, {"Спасибо", "thank you", false}} {
		if d := Unlikeness(c.a, c.b); (d < 0.1) != c.alike {
			t.Errorf("%q and %q: %v", c.a, c.b, d)
		}
	}
}
