package speak

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode"
)

// longClause is in words. A voice's memory grows with what it is given at once, by about 10 MB a word.
const longClause = 14

// clauses parts a sentence that opens a reply, so that its beginning can be heard while the rest is being made, and any that is long.
func clauses(sentence string, opensReply bool, pace float64) (parts []string) {
	for words := strings.Fields(sentence); len(words) > 0; opensReply = false {
		n := len(words)
		if opensReply {
			n = firstBreak(words, 1, pace)
		}
		if n > longClause {
			n = firstBreak(words, longClause/2, pace)
		}
		part := strings.Join(words[:n], " ")
		if n < len(words) && !endsClause(part) {
			part += "," // so that the voice's tune goes on
		}
		parts, words = append(parts, part), words[n:]
	}
	return parts
}

func endsClause(text string) bool { return strings.ContainsAny(text[len(text)-1:], ",;:") }

// firstBreak counts the words up to a mark of punctuation, or up to the start of a phrase if a voice of this pace will have
// the rest ready in time. It counts at least least, and all if there is no such place.
func firstBreak(words []string, least int, pace float64) int {
	for n := least; n < len(words); n++ {
		if endsClause(words[n-1]) || (opensPhrase(words, n) && pace*length(words[n:]) <= length(words[:n])) {
			return n
		}
	}
	return len(words)
}

func opensPhrase(words []string, n int) bool {
	isOpener := func(i int) bool { return slices.Contains(speaking.PhraseOpeners.Items, words[i]) }
	isNumber := func(i int) bool { return unicode.IsDigit(rune(words[i][0])) }
	if isOpener(n - 1) {
		return false
	}
	return (isOpener(n) && n >= 2 && n < len(words)-1) || (n == 1 && isNumber(1) && !isNumber(0)) // "That's 437."
}

// length is about how many letters it takes to say the words.
func length(words []string) (letters float64) {
	for _, r := range strings.Join(words, " ") {
		letters++
		if unicode.IsDigit(r) {
			letters += 4
		}
	}
	return letters
}

// pace is the time that the voice last took to make a clip, as a share of the clip's length.
type pace struct{ permille atomic.Int64 }

// recalled is less than any voice needs, so a clip that came sooner had been kept and says nothing of the pace.
const recalled = 5 * time.Millisecond

func (p *pace) note(took, length time.Duration) {
	if took > recalled && length > 0 {
		p.permille.Store(int64(1000 * took / length))
	}
}

func (p *pace) share() float64 { return float64(p.permille.Load()) / 1000 }
