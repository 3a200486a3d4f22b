package writing

import (
	"strings"
)

// Text is words as they are to be written.
type Text struct {
	Words string
	// Each says that a replacement stands there, which must stay as it is.
	OpensExactly, EndsExactly bool
}

// Style is how one user's words are written.
type Style struct {
	// Replace has what to write for what is said.
	Replace map[string]string
	// Tidy leaves out what was not meant. It may be nil.
	Tidy func(words []Word) []Word
}

// Written gives spoken words as they are written.
func (s Style) Written(said string) Text {
	var all Text
	for i, line := range strings.Split(said, "\n") {
		t := s.line(line)
		if i == 0 {
			all = t
			continue
		}
		all.Words, all.EndsExactly = all.Words+"\n"+t.Words, t.EndsExactly
	}
	return all
}

// exact is the Key of a replacement, and mark that of a spoken mark. No word has either.
const exact, mark = "=", "?"

func (s Style) line(said string) Text {
	words := s.withReplacements(Words(said))
	if s.Tidy != nil {
		words = s.Tidy(words)
	}
	words = withMarks(withAmounts(withAddresses(words)))
	if len(words) == 0 {
		return Text{}
	}
	var text string
	for i, w := range words {
		text = joined(text, w, i > 0 && words[i-1].Key == mark)
	}
	last := words[len(words)-1]
	return Text{Words: text, OpensExactly: words[0].Key == exact, EndsExactly: last.Key == mark || (last.Key == exact && last.Closing() == "")}
}

// longestAt finds the longest of some phrases at the start of words, and says how many words it has.
func longestAt(words []Word, phrases map[string]string) (n int, written string) {
	for said, text := range phrases {
		own := Words(said)
		if len(own) > n && len(own) <= len(words) && keyOf(said) != "" && Keys(words[:len(own)]) == Keys(own) {
			n, written = len(own), text
		}
	}
	return n, written
}

// withReplacements keeps the recogniser's mark after a replacement only within a sentence, and after a letter or a digit.
func (s Style) withReplacements(words []Word) (out []Word) {
	for i := 0; i < len(words); i++ {
		n, text := longestAt(words[i:], s.Replace)
		if n == 0 {
			out = append(out, words[i])
			continue
		}
		i += n - 1
		w := Word{Text: text, Key: exact}
		switch end := []rune(" " + text); {
		case isClosing(text):
			w.Key = mark
		case n < len(words) && isOfAWord(end[len(end)-1]):
			w.Text += words[i].Closing()
		}
		out = append(out, w)
	}
	return out
}

func withMarks(words []Word) (out []Word) {
	for i := 0; i < len(words); i++ {
		n, text := longestAt(words[i:], wording.Marks)
		if n == 0 || isMeantAsWords(words, i, n) {
			out = append(out, words[i])
			continue
		}
		out, i = append(out, Word{Text: text, Key: mark}), i+n-1
	}
	return out
}

func isMeantAsWords(words []Word, i, n int) bool {
	if i > 0 && words[i-1].Closing() != "" {
		return false
	}
	isDetermined := func(back int) bool { return i >= back && wording.Determiners.has(words[i-back].Key) }
	switch key := words[i].Key; {
	case isDetermined(1) && !wording.Pronouns.has(words[i-1].Key), isDetermined(1) && i+n < len(words) && words[i+n].Key == "of":
		return true
	case !wording.Doubtful.has(key):
		return false
	}
	isSetOff := i+n == len(words) || words[i].Closing() != "" || words[i+n].IsCapitalised()
	return !isSetOff || isDetermined(2) || isDetermined(3) || (i > 0 && wording.OfAPeriod.has(words[i-1].Key))
}

// isClosing reports whether a text follows the word before it with no space.
func isClosing(text string) bool {
	fields := strings.Fields(text)
	return strings.HasPrefix(text, "\n") || (len(fields) > 0 && strings.Trim(fields[0], closers+")”") == "")
}

// takesSpace reports whether a word after a text is set off from it.
func takesSpace(text string) bool {
	return text != "" && !strings.ContainsAny(text[len(text)-1:], " \t\n([-/") && !strings.HasSuffix(text, "“")
}

// joined adds a word. A spoken mark takes the place of the recogniser's own, and decides the case of the next word.
func joined(text string, w Word, afterMark bool) string {
	switch {
	case w.Key == mark && (isClosing(w.Text) || w.Text == "-"):
		if !strings.HasPrefix(w.Text, "\n") && !afterMark {
			text = strings.TrimRight(text, closers)
		}
		return text + w.Text
	case !afterMark || w.Key == exact || w.Key == mark:
	case isAtSentenceStart(text):
		w.Text = Capitalised(w.Text)
	case !strings.HasSuffix(text, "“"):
		w.Text = Continuing(w.Text)
	}
	if takesSpace(text) || (text != "" && !afterMark) {
		text += " "
	}
	return text + w.Text
}

func isAtSentenceStart(before string) bool {
	before = strings.TrimRight(before, ` "”)`+"\t")
	return before == "" || (strings.ContainsAny(before[len(before)-1:], ".!?\n") && !strings.HasSuffix(before, "..."))
}
