package speak

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// longest is the most words that a voice is given at once; its time and memory grow faster than the length.
const longest = 40

var (
	link   = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	bullet = regexp.MustCompile(`^\s*([-*•>]|#+)\s+`)
	markup = strings.NewReplacer("**", "", "__", "", "`", "", "~~", "", "[", " ", "]", " ", " * ", " times ", "*", "")
)

// Sentences cuts text into the pieces that are spoken one by one, without its markup and emoji.
func Sentences(text string) []string {
	var sentences, words []string
	flush := func() {
		if sentence := strings.Join(words, " "); strings.ContainsFunc(sentence, isSpoken) {
			sentences = append(sentences, sentence)
		}
		words = nil
	}
	for line := range strings.Lines(text) {
		line = markup.Replace(bullet.ReplaceAllString(link.ReplaceAllString(line, "$1"), ""))
		for word := range strings.FieldsSeq(strings.Map(dropEmoji, line)) {
			words = append(words, word)
			if endsSentence(word) || len(words) == longest || (len(words) > longest/2 && strings.HasSuffix(word, ",")) {
				flush()
			}
		}
		flush()
	}
	return sentences
}

func isSpoken(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func dropEmoji(r rune) rune {
	isPicture := (unicode.Is(unicode.So, r) && r != '°') || unicode.In(r, unicode.Sk, unicode.Variation_Selector)
	if isPicture || (unicode.IsControl(r) && !unicode.IsSpace(r)) {
		return ' '
	}
	return r
}

func endsSentence(word string) bool {
	word = strings.TrimRight(word, `"')”’`)
	return word != strings.TrimRight(word, ".!?।") && !slices.Contains(speaking.Abbreviations.Items, strings.ToLower(word))
}
