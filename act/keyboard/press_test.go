package keyboard

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jarvis/act"
	"jarvis/internal/base/config"
)

func TestNoSpellingOfABlockedChordPasses(t *testing.T) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	t.Parallel()
	const alt, ctrl = `alt|Alt_L|alt_r|altleft|lalt|right alt|option|alt key`, `ctrl|control|Control_R|ctl|left ctrl|strg`
	chords := rapid.SampledFrom([][]string{
		{alt, "f4"},
		{alt, alt, "f4", "shift|win"},
		{ctrl, alt, "del|delete"},
		{ctrl, alt, "space|spacebar"},
		{ctrl, alt, "shift", "space"},
	})
	own := config.Default().Keys
	rapid.Check(t, func(t *rapid.T) {
		var parts []string
		for _, spellings := range chords.Draw(t, "chord") {
			word := rapid.SampledFrom(strings.Split(spellings, "|")).Draw(t, "spelling")
			parts = append(parts, rapid.SampledFrom([]string{word, strings.ToUpper(word)}).Draw(t, "case"))
		}
		joiner := rapid.SampledFrom([]string{"+", " + ", "-", " "}).Draw(t, "joiner")
		text := strings.Join(rapid.Permutation(parts).Draw(t, "order"), joiner)
		_, err := checkChord(text, own)
		if !errors.As(err, new(*act.Refusal)) {
			t.Fatalf("%q: got %v", text, err)
		}
	})
}

func TestTheNeighboursOfBlockedChordsPass(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"f4", "ctrl+f4", "alt+tab", "ctrl+delete", "ctrl+c"} {
		if _, err := checkChord(text, config.Default().Keys); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}
