package spoken

import (
	"fmt"
	"strings"
	"testing"

	"jarvis/internal/base/lang"
)

// A new language's word may already mean something in another, or sound like one that does.
func TestEachLanguagesNumbersKeepTheirValuesAmongTheOthers(t *testing.T) {
	t.Parallel()
	for _, file := range numberFiles {
		for _, table := range []map[float64][]string{file.Content.valuesAndTens(), file.Content.Scales, file.Content.AsWritten} {
			for want, words := range table {
				for _, word := range words {
					got, ok := ParseNumber(tokensOf(word))
					if !ok || got != want {
						t.Errorf("%s: %q is %v (%v), want %v", file.Language.Tag, word, got, ok, want)
					}
				}
			}
		}
	}
}

func TestAWordingIsReadAsSpeechIsAndTheLongestWins(t *testing.T) {
	t.Parallel()
	french := []lang.Data[[]string]{{Language: &lang.Language{Tag: "fr"}, Content: []string{"Après", "après-demain", "aujourd’hui"}}}
	merged := wordingsIn(french, func(list []string) []string { return list })
	for text, want := range map[string]int{"après demain matin": 2, "après midi": 1, "Aujourd'hui": 1, "demain": 0, "": 0} {
		if got := merged.leading(tokensOf(text)); got != want {
			t.Errorf("%q: got %d tokens, want %d", text, got, want)
		}
	}
}

type valuesFile = lang.Data[map[float64][]string]

func mergeValues(all ...valuesFile) quantities {
	return quantitiesIn(all, func(values map[float64][]string) map[float64][]string { return values })
}

func TestOnlyAFoldedLanguageIsComparedBySoundAndTheFirstKeepsAWord(t *testing.T) {
	t.Parallel()
	merged := mergeValues(
		valuesFile{Language: &lang.Language{Tag: "en"}, Content: map[float64][]string{3: {"three"}}},
		valuesFile{Language: &lang.Language{Tag: "hi", Folded: true}, Content: map[float64][]string{5: {"paanch"}}},
		valuesFile{Language: &lang.Language{Tag: "xx"}, Content: map[float64][]string{8: {"three", "ok"}}},
	)
	for word, want := range map[string]float64{"three": 3, "tri": 0, "panch": 5, "ok": 8} {
		if got, _ := merged.of(tokensOf(word)[0]); got != want {
			t.Errorf("%q is %v, want %v", word, got, want)
		}
	}
}

func TestAFaultyEntryIsNamedWithItsLanguage(t *testing.T) {
	t.Parallel()
	for want, values := range map[string]map[float64][]string{
		"has no word":           {1: {" "}},
		"must be a single word": {21: {"bees ek"}},
		"would mean both":       {7: {"saat"}, 60: {"saath"}},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			defer func() {
				fault := fmt.Sprint(recover())
				if !strings.HasPrefix(fault, "hi: ") || !strings.Contains(fault, want) {
					t.Errorf("got %s", fault)
				}
			}()
			mergeValues(valuesFile{Language: &lang.Language{Tag: "hi", Folded: true}, Content: values})
		})
	}
}
