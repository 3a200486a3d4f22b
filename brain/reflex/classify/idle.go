package classify

import (
	"maps"
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// anyIntent is the key in Model.Idle of the words that carry no meaning whatever is asked.
const anyIntent = "*"

// widely is among how many intents a word must be idle to be so in all.
const widely = 5

// anywhere is the key of the everyday words of all requests, which are no names.
const anywhere = "?"

// usual, before an intent, is the key of those of its idle words that people often say.
const usual = "!"

// often is how many times over a word must stand outside the slots to be an everyday or a usual one.
const often = 3

// IdleWords finds what people say around each intent's slots: the words that stand outside one more often than inside.
func IdleWords(examples []Tagged) map[string][]string {
	type use struct{ intent, word string }
	const outside = 3 // which counts for so many times inside
	balance, everyday := map[use]int{}, map[string]int{}
	for _, e := range examples {
		for i, t := range e.Tokens {
			switch e.Roles[i] {
			case ability.NoRole:
				balance[use{e.Intent, Shape(t)}] += outside
			case ability.When: // its little words stand outside as well, and the parser knows the others
			default:
				balance[use{e.Intent, Shape(t)}]--
			}
		}
	}
	idle, things := map[string][]string{}, map[string]map[string]bool{}
	for u, n := range balance {
		if everyday[u.word] += n; n <= 0 || strings.HasPrefix(u.intent, "other") {
			continue
		}
		idle[u.intent] = append(idle[u.intent], u.word)
		if n >= often*outside {
			idle[usual+u.intent] = append(idle[usual+u.intent], u.word)
		}
		if things[u.word] == nil {
			things[u.word] = map[string]bool{}
		}
		thing, _, _ := strings.Cut(u.intent, ".")
		things[u.word][thing] = true
	}
	for word, n := range everyday {
		if n >= often*outside {
			idle[anywhere] = append(idle[anywhere], word)
		}
	}
	for word, among := range things {
		if len(among) >= widely {
			idle[anyIntent] = append(idle[anyIntent], word)
		}
	}
	for words := range maps.Values(idle) {
		slices.Sort(words)
	}
	return idle
}

// IsIdle reports whether people say this word, or one that is spelt much like it, around an intent's slots.
// What is said in cancelling an alarm serves for cancelling a timer too.
func (m *Model) IsIdle(intent string, t spoken.Token) bool {
	shape := Shape(t)
	_, deed, _ := strings.Cut(intent, ".")
	for other, words := range m.Idle {
		_, isListed := slices.BinarySearch(words, shape)
		if isListed && (other == anyIntent || other == intent || (deed != "" && strings.HasSuffix(other, "."+deed))) {
			return true
		}
	}
	return slices.ContainsFunc(m.Idle[intent], func(word string) bool { return isVariant(word, shape) })
}

// IsUsual is IsIdle for the words that people often say so.
func (m *Model) IsUsual(intent string, t spoken.Token) bool {
	_, isOwn := slices.BinarySearch(m.Idle[usual+intent], Shape(t))
	_, isCommon := slices.BinarySearch(m.Idle[anyIntent], Shape(t))
	return isOwn || isCommon
}

// IsEveryday reports whether a word is a usual one in requests of any kind, and so no name.
func (m *Model) IsEveryday(t spoken.Token) bool {
	_, isListed := slices.BinarySearch(m.Idle[anywhere], Shape(t))
	return isListed
}

// isVariant reports whether two words differ only in a short ending or in a vowel, as "hataiye" and "hatayein" do.
func isVariant(a, b string) bool {
	const stem, ending = 4, 3
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same >= stem && max(len(a), len(b))-same <= ending {
		return true
	}
	return same > 1 && min(len(a), len(b)) > stem && vowels.Replace(a) == vowels.Replace(b)
}

var vowels = strings.NewReplacer("a", "", "e", "", "i", "", "o", "", "u", "", "y", "")
