package spoken

import (
	"slices"
	"strconv"
	"testing"
)

func TestEachSmallNumberReadsBackFromItsWords(t *testing.T) {
	t.Parallel()
	for n := range 1000 {
		words := InWords(strconv.Itoa(n))
		got, ok := ParseNumber(tokensOf(words))
		if !ok || got != float64(n) {
			t.Fatalf("%d is %q, which reads as %v", n, words, got)
		}
	}
}

func TestOnlyAnEnglishNumberHasASecondSpelling(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]string{"7": {"7", "seven"}, "Forty two": {"Forty two", "42"}, "do": {"do"}, "stop": {"stop"}} {
		if got := Spellings(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestSoundsAreComparedAcrossScriptsAndSpellings(t *testing.T) {
	t.Parallel()
	for a, b := range map[string]string{"Стоп.": "stop", "Στοπ": "Stop!", "15": "fifteen", "café": "cafe"} {
		if d := Unlikeness(a, b); d >= 0.1 {
			t.Errorf("%q and %q differ by %v", a, b, d)
		}
	}
	if d := Unlikeness("Спасибо", "thank you"); d < 0.1 {
		t.Errorf("a translation differs by only %v", d)
	}
}
