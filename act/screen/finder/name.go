package finder

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"jarvis/act/desktop"
	"jarvis/internal/base/spoken"
)

// Grade is how well a name fits, from worst to best.
type Grade int

// The grades.
const (
	None      Grade = iota
	Misheard        // by a letter or so
	Scattered       // it has all of the words: "address bar" in "Address and search bar"
	Part            // "Save" in "Save As"
	Alike           // all of it by its sound, "gift rap", or all but an aside
	Whole
)

// name is one form of what a control is called.
type name struct {
	words  []string
	atBest Grade
}

// aside is what people leave out of a name: brackets, and a count or a price at its end, as in "Inbox 12".
var aside = regexp.MustCompile(`\s*\(.*\)|\s\PL+$`)

// ligature is the word for which an icon font draws a picture, before a name: "shopping_cart Purchases".
var ligature = regexp.MustCompile(`^[a-z_]+ (\p{Lu})`)

// alternatives are two names for one thing: "Town/City", "Email or phone".
var alternatives = regexp.MustCompile(`^(\pL+(?: \pL+)?)(?: ?/ ?| or )(\pL+(?: \pL+)?)\PL*$`)

func forms(text string) (all []name) {
	for i, form := range slices.Compact([]string{text, ligature.ReplaceAllString(aside.ReplaceAllString(text, ""), "$1")}) {
		if words := wordsOf(form); len(words) > 0 {
			all = append(all, name{words: words, atBest: []Grade{Whole, Alike}[i]})
		}
	}
	if both := alternatives.FindStringSubmatch(text); both != nil && !hasNegation(text) {
		all = append(all, name{words: wordsOf(both[1]), atBest: Alike}, name{words: wordsOf(both[2]), atBest: Alike})
	}
	for _, long := range writtenOut(text) {
		all = append(all, name{words: wordsOf(long), atBest: Alike})
	}
	return all
}

var (
	wordAndStop = regexp.MustCompile(`[\pL\pN]+\.?`)
	letterRange = regexp.MustCompile(`\b([A-Z]) ?[-–] ?([A-Z])\b`)
)

// writtenOut gives the other ways in which a name is read aloud.
func writtenOut(text string) (readings []string) {
	first := spelledOut(text, 0)
	if first != text {
		readings = slices.Compact([]string{first, spelledOut(text, 1)})
	}
	if strings.ContainsAny(text, "-–") && letterRange.MatchString(text) {
		readings = append(readings, letterRange.ReplaceAllString(first, "$1 "+wording.Through+" $2"))
	}
	return readings
}

// spelledOut takes one reading of each abbreviation. One that is also a refusal counts only with its full stop: "Mobile no.", "No thanks".
func spelledOut(text string, reading int) string {
	return wordAndStop.ReplaceAllStringFunc(text, func(written string) string {
		word, hasStop := strings.CutSuffix(strings.ToLower(written), ".")
		if long, isShort := wording.Short[word]; isShort && (hasStop || !wording.Negations.Has(word)) {
			readings := strings.Split(long, "|")
			return readings[min(reading, len(readings)-1)]
		}
		return written
	})
}

func gradeOf(said []string, names []name, role desktop.Role) (best Grade) {
	const longestLabel = 7 // the middle of a longer text says nothing of where one word of it is
	for _, n := range names {
		if grade := min(compare(said, n.words), n.atBest); grade >= Alike || role != desktop.Label || len(n.words) <= longestLabel {
			best = max(best, grade)
		}
	}
	return best
}

func opensWith(names []name, word string) bool {
	return slices.ContainsFunc(names, func(n name) bool { return n.words[0] == word })
}

func compare(said, name []string) Grade {
	want, has := strings.Join(said, ""), strings.Join(name, "")
	lacks := func(word string) bool { return !slices.Contains(name, word) }
	switch {
	case want == "":
		return None
	case want == has:
		return Whole
	case denies(name, said):
		return None
	case addsArticles(said, name):
		return Alike
	case len(said) <= len(name)+1 && len(name) <= len(said)+1 && soundsAlike(said, name):
		return Alike
	case strings.Contains(" "+strings.Join(name, " ")+" ", " "+strings.Join(said, " ")+" "):
		return Part
	case isReordered(said, name): // "work phone" for "Phone (work)"
		return Part
	case !slices.ContainsFunc(said, lacks):
		return Scattered
	case isNear(want, has):
		return Misheard
	}
	return None
}

// addsArticles counts only those within the name: "Plan A" is not "Plan".
func addsArticles(said, name []string) bool {
	last := len(name) - 1
	if last < 1 || len(said) <= len(name) || said[0] != name[0] || said[len(said)-1] != name[last] {
		return false
	}
	return slices.Equal(slices.DeleteFunc(slices.Clone(said), wording.Articles.Has), name)
}

func isReordered(said, name []string) bool {
	return len(said) == len(name) && slices.Equal(slices.Sorted(slices.Values(said)), slices.Sorted(slices.Values(name)))
}

func denies(name, said []string) bool {
	return slices.ContainsFunc(name, func(word string) bool { return wording.Negations.Has(word) && !slices.Contains(said, word) })
}

func hasNegation(text string) bool { return slices.ContainsFunc(wordsOf(text), wording.Negations.Has) }

// Denies reports whether a text has a "not" or the like that was not said.
func Denies(text, said string) bool { return denies(wordsOf(text), wordsOf(said)) }

// soundsAlike leaves out short words, of which too many do.
func soundsAlike(said, name []string) bool {
	const shortest, oneVowel = 4, 0.25
	sound := func(words []string) spoken.Sound {
		var tokens []spoken.Token
		for _, word := range words {
			tokens = append(tokens, spoken.Token{Word: word})
		}
		return spoken.SoundOf(tokens)
	}
	a, b := sound(said), sound(name)
	if strings.ContainsFunc(string(a), unicode.IsDigit) || len(a) < shortest {
		return false
	}
	return slices.Equal(a, b) || (len(a) > 2*shortest && a.Distance(b) <= oneVowel)
}

// isNear allows a letter in six, but not at the start, where "un" or "de" turns a word round.
func isNear(a, b string) bool {
	slack := min(len(a)/6, 2)
	return a[0] == b[0] && max(len(a)-len(b), len(b)-len(a)) <= slack && !strings.ContainsFunc(a, unicode.IsDigit) &&
		levenshtein.ComputeDistance(a, b) <= slack
}
