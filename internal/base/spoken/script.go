package spoken

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"jarvis/internal/base/lang"
)

// scriptFile is a language's script.toml, by which its Devanagari is read as its Roman spelling. hi-Latn's explains each key.
type scriptFile struct {
	Consonants, Vowels, Signs map[string]string
	Words                     map[string]string
}

const (
	virama = "्" // takes the vowel off a consonant
	nukta  = "़" // the dot that makes another consonant of one
)

// alike has the marks that writers use or leave out as they please.
var alike = strings.NewReplacer("ँ", "ं", "\u200c", "", "\u200d", "")

var script = sync.OnceValue(func() scriptFile {
	file := lang.Merge[scriptFile]("script")
	words := map[string]string{}
	for roman, spellings := range file.Words {
		for spelling := range strings.FieldsSeq(spellings) {
			words[wordKey(spelling)] = roman
		}
	}
	file.Words = words
	return file
})

func wordKey(word string) string {
	return strings.ReplaceAll(alike.Replace(norm.NFD.String(word)), nukta, "")
}

// InRoman writes the Devanagari words of a text in Roman letters.
func InRoman(text string) string { return tokenPattern.ReplaceAllStringFunc(text, inRoman) }

// inRoman spells a Devanagari word as people type it in Roman letters, and leaves any other alone.
func inRoman(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Devanagari, r) }) {
		return word
	}
	if roman, listed := script().Words[wordKey(word)]; listed {
		return roman
	}
	var roman strings.Builder
	syllables := syllablesOf(alike.Replace(norm.NFD.String(word)))
	for i, s := range syllables {
		if i == len(syllables)-1 && s.vowel == "aa" {
			s.vowel = "a"
		}
		roman.WriteString(s.consonant + s.vowel + s.ending)
	}
	if roman.Len() == 0 {
		return word
	}
	return cmp.Or(timeSpellings[Fold(roman.String())], roman.String())
}

type syllable struct {
	consonant, vowel, ending string
	implied                  bool // its vowel is the "a" that a consonant has unless told otherwise
}

func syllablesOf(word string) (syllables []syllable) {
	letters := strings.Split(word, "")
	for i, letter := range letters {
		consonant, isConsonant := script().Consonants[letter]
		if i+1 < len(letters) && letters[i+1] == nukta {
			consonant = cmp.Or(script().Consonants[letter+nukta], consonant)
		}
		vowel, isSign := script().Signs[letter]
		last := len(syllables) - 1
		switch {
		case isConsonant:
			syllables = append(syllables, syllable{consonant: consonant, vowel: "a", implied: true})
		case !unicode.IsMark([]rune(letter)[0]):
			syllables = append(syllables, syllable{vowel: cmp.Or(script().Vowels[letter], letter)})
		case last < 0:
		case isSign || letter == virama:
			syllables[last].vowel, syllables[last].implied = vowel, false
		case letter != nukta:
			syllables[last].ending, syllables[last].implied = script().Vowels[letter], false
		}
	}
	dropSilentVowels(syllables)
	return syllables
}

// dropSilentVowels takes out the implied vowel where Hindi does not say it: at the end, and between two spoken ones.
func dropSilentVowels(syllables []syllable) {
	for i, s := range slices.Backward(syllables) {
		if i == 0 || !s.implied {
			continue
		}
		isLast := i == len(syllables)-1
		if isLast || (syllables[i-1].vowel != "" && syllables[i+1].consonant != "" && syllables[i+1].vowel != "") {
			syllables[i].vowel = ""
		}
	}
}
