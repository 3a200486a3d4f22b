package screen

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"jarvis/act"
	"jarvis/act/desktop"
)

// grade is how well something matches, from worst to best.
type grade int

const (
	noMatch   grade = iota
	nearPart        // as a part, and misread by a letter or so
	part            // "Save" in "Save As"
	nearWhole       // misread by a letter or so
	whole
	wholeControl // a control beats a label of the same name
)

// key is a text without its case, spaces and punctuation, unless that would leave nothing, as of the button "+".
func key(text string) string {
	if letters := strings.Join(act.WordsIn(text), ""); letters != "" {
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

// inTree matches names. The middle of a long text says nothing of where one word of it is, so that is left to OCR.
func inTree(elements []desktop.Element, text string, bestOnly bool) []desktop.Element {
	want, wantWords := key(text), " "+strings.Join(act.WordsIn(text), " ")+" "
	var candidates []candidate
	for _, e := range elements {
		c := candidate{Element: e}
		switch name := key(e.Name); {
		case name == "":
		case e.Role != desktop.Label && (name == want || name+key(string(e.Role)) == want): // "the Save button"
			c.grade = wholeControl
		case name == want:
			c.grade = whole
		case (e.Role != desktop.Label || len(e.Name) < 40) && wantWords != "  " && strings.Contains(" "+strings.Join(act.WordsIn(e.Name), " ")+" ", wantWords):
			c.grade = part
		}
		candidates = append(candidates, c)
	}
	return pick(candidates, bestOnly)
}

// lookAlikes makes one of the characters that OCR confuses.
var lookAlikes = strings.NewReplacer("l", "i", "1", "i", "0", "o", "rn", "m")

func inPhrases(read []phrase, text string, bestOnly bool) []desktop.Element {
	want := lookAlikes.Replace(key(text))
	slack := min(len(want)/5, 3)
	if strings.ContainsFunc(text, unicode.IsDigit) { // "Room 12" is not "Room 13"
		slack = 0
	}
	var candidates []candidate
	for _, p := range read {
		// A check box or an icon beside a label is read as a stray mark.
		isMark := func(i int) bool {
			return len(strings.Join(act.WordsIn(p[i].Text), "")) <= 1 && !unicode.IsDigit(rune(p[i].Text[0]))
		}
		var runs []candidate
		for from := range p {
			for to := from + 1; to <= min(len(p), from+len(act.WordsIn(text))+2); to++ {
				c := candidate{Element: p[from:to].element()}
				distance := levenshtein.ComputeDistance(lookAlikes.Replace(key(c.Name)), want)
				if distance > slack {
					continue
				}
				if c.grade = part; (from == 0 || (from == 1 && isMark(0))) && (to == len(p) || (to == len(p)-1 && isMark(to))) {
					c.grade = whole
				}
				if distance > 0 {
					c.grade--
				}
				runs = append(runs, c)
			}
		}
		slices.SortStableFunc(runs, func(a, b candidate) int { return (int(b.grade)-int(a.grade))*1e6 + a.Bounds.Dx() - b.Bounds.Dx() })
		for _, run := range runs {
			if !slices.ContainsFunc(candidates, func(c candidate) bool { return c.Bounds.Overlaps(run.Bounds) }) {
				candidates = append(candidates, run)
			}
		}
	}
	return pick(candidates, bestOnly)
}
