package whisper

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jarvis/internal/base/heard"
)

// result is what one pass of the model gave.
type result struct {
	text           string
	tokens         []token
	logProbability float64 // the mean over its text tokens
	noSpeech       float64
	cutOff         bool // it ran into the limit on tokens
}

type token struct {
	text        string
	probability float64
}

// annotation is whisper's way to describe a sound: "[BLANK_AUDIO]", "(music)".
var annotation = regexp.MustCompile(`\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|♪`)

// words is the text that was said, or empty if none was.
func (r result) words() string {
	text := strings.Join(strings.Fields(annotation.ReplaceAllString(strings.ToValidUTF8(r.text, ""), " ")), " ")
	if len(spoken(text)) == 0 || (r.noSpeech > 0.6 && r.logProbability < -1) {
		return ""
	}
	return text
}

// heard gives each of the words the probability of its least sure token.
func (r result) heard() heard.Words {
	var words heard.Words
	for _, t := range r.tokens {
		text, opens := strings.CutPrefix(t.text, " ")
		if opens || len(words) == 0 {
			words = append(words, heard.Word{Probability: 1})
		}
		word := &words[len(words)-1]
		word.Text += text
		if len(spoken(text)) > 0 {
			word.Probability = min(word.Probability, t.probability)
		}
	}
	return words.Rewritten(r.words())
}

func (r result) doubtful() bool {
	words := spoken(r.words())
	floor := -1.0
	if len(words) < 3 { // the odds of a lone word are split among its spellings: "Four", "four", "4"
		floor = -2
	}
	return len(words) == 0 || r.cutOff || r.logProbability < floor || repeats(words)
}

func spoken(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' })
}

// repeats reports whether the words end in the same phrase twice.
func repeats(words []string) bool {
	for n, end := 1, len(words); 2*n <= end; n++ {
		if slices.Equal(words[end-n:], words[end-2*n:end-n]) {
			return true
		}
	}
	return false
}
