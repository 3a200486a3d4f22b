package screen

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// grade is how well something matches, from worst to best.
type grade int

const (
	noMatch   grade = iota
	nearPart        // as a part, and misread by a letter or so
	part            // "Save" in "Save As"
	nearWhole       // misread by a letter or so
	whole
)

// key is a text without its case, spaces and punctuation, unless that would leave nothing, as of the button "+".
func key(text string) string {
	if letters := strings.Join(act.WordsIn(spoken.InWords(text)), ""); letters != "" {
		return letters
	}
	return strings.TrimSpace(text)
}

type candidate struct {
	desktop.Element
	grade grade
}

// pick keeps the exact matches or, with none, the near ones. With bestOnly it keeps only the best grade.
func pick(candidates []candidate, bestOnly bool) (found []desktop.Element) {
	best := nearPart
	for _, c := range candidates {
		best = max(best, c.grade)
	}
	for _, c := range candidates {
		if c.grade == best || (!bestOnly && c.grade >= part) {
			found = append(found, c.Element)
		}
	}
	return found
}

// inTree finds a text in names. The middle of a long one says nothing of where one word of it is, so that is left to OCR.
func inTree(elements []desktop.Element, text string) []desktop.Element {
	return slices.DeleteFunc(elements, func(e desktop.Element) bool {
		isPart := (e.Role != desktop.Label || len(e.Name) < 40) && hasWords(e.Name, text)
		return e.Name == "" || (key(e.Name) != key(text) && !isPart)
	})
}

// hasWords reports whether a text's words stand together in a name.
func hasWords(name, text string) bool {
	words := strings.Join(act.WordsIn(text), " ")
	return words != "" && strings.Contains(" "+strings.Join(act.WordsIn(name), " ")+" ", " "+words+" ")
}

// lookAlikes makes one of the characters that OCR confuses.
var lookAlikes = strings.NewReplacer("l", "i", "1", "i", "0", "o", "rn", "m")

// inPhrases matches what OCR has read. Of matches that overlap it keeps the best, and of those the narrowest.
func inPhrases(read []phrase, text string, bestOnly bool) []desktop.Element {
	var candidates []candidate
	for _, p := range read {
		runs := p.runsLike(text)
		slices.SortStableFunc(runs, func(a, b candidate) int {
			return cmp.Or(cmp.Compare(b.grade, a.grade), cmp.Compare(a.Bounds.Dx(), b.Bounds.Dx()))
		})
		for _, run := range runs {
			if !slices.ContainsFunc(candidates, func(c candidate) bool { return c.Bounds.Overlaps(run.Bounds) }) {
				candidates = append(candidates, run)
			}
		}
	}
	return pick(candidates, bestOnly)
}

// runsLike grades each run of words that could be a reading of a text.
func (p phrase) runsLike(text string) (runs []candidate) {
	want := lookAlikes.Replace(key(text))
	slack := min(len(want)/5, 3)
	if slices.ContainsFunc(spoken.Tokenise(text).Tokens, slot.IsCount) { // "Room 12" is not "Room 13"
		slack = 0
	}
	longest := len(act.WordsIn(text)) + 2
	for from := range p {
		for to := from + 1; to <= min(len(p), from+longest); to++ {
			c := candidate{Element: p[from:to].element(), grade: part}
			distance := levenshtein.ComputeDistance(lookAlikes.Replace(key(c.Name)), want)
			if distance > slack {
				continue
			}
			if p[:from].negligible() && p[to:].negligible() {
				c.grade = whole
			} else if finder.Denies(p[max(0, from-1):to].element().Name, text) {
				continue
			}
			if distance > 0 {
				c.grade--
			}
			runs = append(runs, c)
		}
	}
	return runs
}

// negligible is nothing, or one stray mark, which is how a check box or an icon beside a label is read.
func (p phrase) negligible() bool {
	if len(p) != 1 {
		return len(p) == 0
	}
	word := p[0].Text
	return len(strings.Join(act.WordsIn(word), "")) <= 1 && !unicode.IsDigit(rune(word[0]))
}
