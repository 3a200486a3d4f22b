package writing

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"jarvis/internal/base/spoken"
)

type amountWords struct {
	Money, Units       map[string]string
	Hundredths, Months set
	DoubtfulMonths     set `toml:"doubtful_months"`
}

// A form reads the start of some words, and says how many it has taken, or 0.
type form func(words []Word) (written string, n int)

// withAmounts writes numbers in digits where people do: with a unit, in a date or a time, and in a row. Others stay words.
func withAmounts(words []Word) (out []Word) {
	for i := 0; i < len(words); i++ {
		w := words[i]
		for _, read := range []form{date, clock, amount, digitsInARow} {
			if written, n := read(words[i:]); n > 0 {
				i += n - 1
				w = Word{Text: written + words[i].Closing(), Key: keyOf(written)}
				break
			}
		}
		out = append(out, w)
	}
	return out
}

func keyAt(words []Word, i int) string {
	if i >= len(words) || !isOneRun(words[:i+1]) {
		return ""
	}
	return words[i].Key
}

func tokensOf(words []Word) []spoken.Token { return spoken.Tokenise(Join(words)).Tokens }

// leadingNumber takes the longest. It is one in words of English, since those of other languages are English words too.
func leadingNumber(words []Word) (value float64, n int) {
	const longest = 9
	if len(words) == 0 || !spoken.IsEnglishNumber(tokensOf(words[:1])) {
		return 0, 0
	}
	for n = min(longest, len(words)); n > 0; n-- {
		if !isOneRun(words[:n]) || !spoken.IsEnglishNumber(tokensOf(words[n-1:n])) {
			continue
		}
		if value, isNumber := spoken.ParseNumber(tokensOf(words[:n])); isNumber {
			return value, n
		}
	}
	return 0, 0
}

// upTo99 takes "seven", "fourteen" or "fifty one", and nothing longer.
func upTo99(words []Word) (value, n int) {
	for n = min(2, len(words)); n > 0; n-- {
		v, used := leadingNumber(words[:n])
		first, _ := leadingNumber(words[:1])
		if used == n && v < 100 && v == float64(int(v)) && (n == 1 || (first >= 20 && int(first)%10 == 0 && v-first < 10 && v > first)) {
			return int(v), n
		}
	}
	return 0, 0
}

func amount(words []Word) (string, int) {
	value, n := leadingNumber(words)
	if n == 0 {
		return "", 0
	}
	digits := message.NewPrinter(language.English).Sprint(number.Decimal(value))
	if value >= 1e6 && n > 1 && strings.HasSuffix(words[n-1].Key, "illion") { // "two million dollars"
		short, _ := leadingNumber(words[:n-1])
		digits = strconv.FormatFloat(short, 'f', -1, 64) + " " + words[n-1].Key
	}
	if sign := wording.Amounts.Money[keyAt(words, n)]; sign != "" {
		if keyAt(words, n+1) == "and" {
			if cents, m := upTo99(words[n+2:]); m > 0 && wording.Amounts.Hundredths.has(keyAt(words, n+2+m)) {
				return fmt.Sprintf("%s%s.%02d", sign, digits, cents), n + m + 3
			}
		}
		return sign + digits, n + 1
	}
	if unit := wording.Amounts.Units[keyAt(words, n)]; unit != "" {
		return digits + unit, n + 1
	}
	return "", 0
}

// clock reads "three thirty pm" and "nine oh five am".
func clock(words []Word) (string, int) {
	hour, n := upTo99(words[:1])
	if n == 0 || hour < 1 || hour > 12 || len(words) < 2 {
		return "", 0
	}
	written := strconv.Itoa(hour)
	if keyAt(words, n) == "oh" {
		n++
	}
	if minute, m := upTo99(words[n:]); m > 0 && minute < 60 {
		written, n = fmt.Sprintf("%d:%02d", hour, minute), n+m
	}
	if half := keyAt(words, n); half == "am" || half == "pm" {
		return written + " " + half, n + 1
	}
	return "", 0
}

// date reads "March third" and "the third of March", and a year after either.
func date(words []Word) (string, int) {
	var written string
	var n int
	if isMonth(words[0]) && len(words) > 1 && words[0].Closing() == "" {
		from := 1
		if keyAt(words, 1) == "the" {
			from++
		}
		if day, m := dayOf(words[from:]); m > 0 {
			written, n = fmt.Sprint(Capitalised(words[0].Bare()), " ", day), from+m
		}
	} else if words[0].Key == "the" {
		if day, m := dayOf(words[1:]); m > 0 && keyAt(words, m+1) == "of" && m+2 < len(words) && isMonth(words[m+2]) {
			written, n = fmt.Sprint(day, " ", Capitalised(words[m+2].Bare())), m+3
		}
	}
	if n == 0 || words[n-1].EndsSentence() {
		return written, n
	}
	if year, m := yearOf(words[n:]); m > 0 {
		if isMonth(words[0]) {
			written += ","
		}
		return fmt.Sprint(written, " ", year), n + m
	}
	return written, n
}

func isMonth(w Word) bool {
	return wording.Amounts.Months.has(w.Key) && (w.IsCapitalised() || !wording.Amounts.DoubtfulMonths.has(w.Key))
}

// dayOf takes an ordinal in words.
func dayOf(words []Word) (day, n int) {
	for n = min(2, len(words)); n > 0; n-- {
		tokens := tokensOf(words[:n])
		day, used := spoken.LeadingOrdinal(tokens)
		if used > 0 && used == len(tokens) && day <= 31 && isOneRun(words[:n]) && words[0].Key >= "a" {
			return day, n
		}
	}
	return 0, 0
}

func yearOf(words []Word) (year, n int) {
	if century, n := upTo99(words[:min(1, len(words))]); century == 19 || century == 20 {
		if rest, m := upTo99(words[n:]); rest >= 10 && words[0].Closing() == "" {
			return 100*century + rest, n + m
		}
	}
	if value, n := leadingNumber(words); value >= 1900 && value < 2100 {
		return int(value), n
	}
	return 0, 0
}

// digitsInARow reads a telephone number or a code.
func digitsInARow(words []Word) (written string, n int) {
	const fewest = 4
	for ; n < len(words) && keyAt(words, n) != "" && words[n].Key[0] > '9'; n++ {
		digit, m := upTo99(words[n : n+1])
		if (m == 0 && (n == 0 || words[n].Key != "oh")) || digit > 9 {
			break
		}
		written += strconv.Itoa(digit)
	}
	if n < fewest {
		return "", 0
	}
	return written, n
}
