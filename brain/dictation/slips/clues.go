package slips

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/spoken"
	"jarvis/internal/base/writing"
)

// Buckets is how many weights a model has.
const Buckets = 1 << 17

// The most words that are taken back, and that say so.
const longestSlip, longestMarker = 22, 7

// Slip is words that are taken back, from From up to Marker, and those that say so, up to To.
type Slip struct {
	From, Marker, To int
	Clues            []int32
}

// Candidates gives the possible slips for each run of words that may mark one.
func Candidates(words []writing.Word) (runs [][]Slip) {
	var s *sentence
	for from := 0; from < len(words); from++ {
		to := from
		for to < len(words) && (marks(words, to) || wording.Beside.Has(words[to].Key)) {
			to++
		}
		var slips []Slip
		for marker := max(from, 1); marker < to; marker++ {
			for end, isMarked := marker+1, false; end <= min(to, marker+longestMarker, len(words)-1); end++ {
				if isMarked = isMarked || marks(words, end-1); isMarked {
					if s == nil {
						s = newSentence(words)
					}
					slips = append(slips, s.slipsAt(marker, end)...)
				}
			}
		}
		if from = to; slips != nil {
			runs = append(runs, slips)
		}
	}
	return runs
}

func marks(words []writing.Word, i int) bool {
	return wording.Markers.Has(words[i].Key) || isFiller(words, i)
}

// sentence is words with what the model sees of each: the word itself if it is one of grammar, and else its shape.
type sentence struct {
	words []writing.Word
	kinds []string
}

func newSentence(words []writing.Word) *sentence {
	s := &sentence{words: words}
	for i, w := range words {
		s.kinds = append(s.kinds, kindOf(w, i == 0 || words[i-1].EndsSentence()))
	}
	return s
}

func kindOf(w writing.Word, opens bool) string {
	tokens := spoken.Tokenise(w.Key).Tokens
	switch {
	case wording.Grammar.Has(w.Key) || wording.Markers.Has(w.Key) || len(tokens) == 0:
		return w.Key
	case spoken.IsEnglishNumber(tokens[:1]):
		return "9"
	case spoken.MarkTimes(tokens, time.Unix(0, 0))[0]:
		return "@"
	case w.IsCapitalised() && !opens:
		return "A"
	}
	for _, end := range []string{"ed", "ing", "est", "ly", "al", "s"} {
		if strings.HasSuffix(w.Key, end) {
			return "-" + end
		}
	}
	return "-"
}

func (s *sentence) kind(i int) string {
	if i < 0 || i >= len(s.kinds) {
		return "|"
	}
	return s.kinds[i]
}

// slipsAt gives those with one marker. What is taken back lies within one sentence.
func (s *sentence) slipsAt(marker, to int) (slips []Slip) {
	end := to + 1
	for end < len(s.words) && !s.words[end-1].EndsSentence() {
		end++
	}
	for from := marker - 1; from >= max(0, marker-longestSlip); from-- {
		slip := Slip{From: from, Marker: marker, To: to}
		for _, clue := range s.clues(slip, s.words[to:end]) {
			slip.Clues = append(slip.Clues, int32(crc32.ChecksumIEEE([]byte(clue))%Buckets))
		}
		if !s.isDoubtful(slip) && !s.overreaches(slip) {
			slips = append(slips, slip)
		}
		if from > 0 && s.words[from-1].EndsSentence() {
			break
		}
	}
	return slips
}

// overreaches reports whether a number that corrects a number would take other words with it: "sold" in "we sold 20, er, 25".
func (s *sentence) overreaches(slip Slip) bool {
	return s.kind(slip.Marker-1) == "9" && s.kind(slip.To) == "9" && s.kind(slip.From) != "9"
}

// isDoubtful reports whether a marker may well be meant, as in "I looked, no mail yet" and "so wait outside", and nothing
// on its two sides is alike. Such a slip is never taken.
func (s *sentence) isDoubtful(slip Slip) bool {
	said := s.words[slip.Marker:slip.To]
	markers := 0
	for i := slip.Marker; i < slip.To; i++ {
		if marks(s.words, i) {
			markers++
		}
	}
	isSetOff := s.words[slip.Marker-1].Closing() != "" && said[len(said)-1].Closing() != ""
	isAmong := func(phrase string) bool { return strings.Contains(" "+writing.Keys(said)+" ", " "+phrase+" ") }
	isPlain := markers > 1 || isSetOff || slices.ContainsFunc(wording.Plain.Items, isAmong)
	isOfAKind := s.kind(slip.From) == s.kind(slip.To) && strings.Contains("9@A", s.kind(slip.To))
	bothAsk := wording.Asking.Has(s.words[slip.From].Key) && wording.Asking.Has(s.words[slip.To].Key)
	return !isPlain && !isOfAKind && !bothAsk && s.words[slip.From].Key != s.words[slip.To].Key
}

func (s *sentence) clues(slip Slip, repair []writing.Word) []string {
	back, said := s.words[slip.From:slip.Marker], s.words[slip.Marker:slip.To]
	marker, before, after := writing.Keys(said), back[len(back)-1].Closing(), said[len(said)-1].Closing()
	first, last, next, ahead := s.kind(slip.From), s.kind(slip.Marker-1), s.kind(slip.To), s.kind(slip.From-1)
	length, rest := min(len(back), 7), min(len(repair), 7)
	opens := slip.From == 0 || s.words[slip.From-1].EndsSentence()
	same, shared, lastAt := likeness(back, repair)
	strength := min(3, len(said))
	match := fmt.Sprint(min(same, 2), first == next)
	all := []string{
		"", "m" + marker, "mp" + marker + before + "|" + after, "mn" + marker + " " + next, "lm" + last + " " + marker,
		"mw" + said[len(said)-1].Key + " " + repair[0].Key, "wm" + back[len(back)-1].Key + " " + said[0].Key,
		"mnp" + said[len(said)-1].Key + after + next, "nn" + next + " " + s.kind(slip.To+1),
		"fn" + first + " " + next, "an" + ahead + " " + next, "af" + ahead + " " + first, "l" + last, "w" + back[0].Key + " " + repair[0].Key,
		"aw" + ahead + " " + repair[0].Key, "ww" + s.words[max(0, slip.From-1)].Key + " " + repair[0].Key,
		"lk" + last + " " + s.kind(slip.To+len(back)-1),
		"afn" + ahead + " " + first + " " + next, "fl" + first + " " + last + " " + next,
		fmt.Sprint("len", length, rest), fmt.Sprint("lm", length, match), fmt.Sprint("o", opens, next), fmt.Sprint("om", opens, match, marker),
		fmt.Sprint("s", min(shared, 3), min(len(back)-shared, 4)), fmt.Sprint("at", lastAt, last == "-"), fmt.Sprint("lf", length, first),
		fmt.Sprint("p", before, "|", after, match, strength), fmt.Sprint("pr", before, rest, strength, opens),
		fmt.Sprint("pm", before, marker, match),
		fmt.Sprint("k", match, next), fmt.Sprint("e", len(back) == len(repair), last == s.kind(slip.To+len(repair)-1), match),
		fmt.Sprint("r", slip.From > 0 && s.words[slip.From-1].Key == repair[0].Key), fmt.Sprint("c", ahead == first, first),
		fmt.Sprint("os", opens, min(same, 2)), fmt.Sprint("ln", length, next), "b" + s.words[max(0, slip.From-1)].Closing() + fmt.Sprint(opens),
	}
	for _, w := range said {
		all = append(all, "i"+w.Key)
	}
	for i := slip.From; i < slip.Marker; i++ {
		all = append(all, fmt.Sprint("d", s.kinds[i], opens))
	}
	return all
}

// likeness counts the words that both begin with, and those of the first that the second has near its start, and says how
// far the first's last word has moved.
func likeness(back, repair []writing.Word) (same, shared, lastAt int) {
	for same < min(len(back), len(repair)) && back[same].Key == repair[same].Key {
		same++
	}
	near := repair[:min(len(repair), len(back)+3)]
	lastAt = -9
	for i, w := range back {
		if at := slices.IndexFunc(near, func(other writing.Word) bool { return other.Key == w.Key }); at >= 0 {
			if shared++; i == len(back)-1 {
				lastAt = max(-2, min(2, at-i))
			}
		}
	}
	return same, shared, lastAt
}
