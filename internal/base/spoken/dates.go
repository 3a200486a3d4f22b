package spoken

import (
	"cmp"
	"strings"
	"time"

	"jarvis/internal/base/wall"
)

// date is a day as it was said. Its year, or its month and year, may be missing.
type date struct {
	year  int
	month time.Month
	day   int
}

func dateOf(t time.Time) date { return date{year: t.Year(), month: t.Month(), day: t.Day()} }

// next finds the first day of its kind from today on. It is zero if there is no such day.
func (d date) next(today time.Time) time.Time {
	const mostTries = 8 * 12 // months, which reach a 29th of February
	for ahead := range time.Month(mostTries) {
		month := today.AddDate(0, int(ahead), 1-today.Day())
		day := time.Date(cmp.Or(d.year, month.Year()), cmp.Or(d.month, month.Month()), d.day, 0, 0, 0, 0, time.UTC)
		if day.Day() == d.day && d.month <= time.December && (d.year != 0 || !day.Before(today)) {
			return day
		}
	}
	return time.Time{}
}

// readDate reads a day from the start of the tokens, and counts its tokens.
func readDate(tokens []Token, today time.Time) (d date, n int) {
	for ahead, names := range daysAhead {
		if length := names.leading(tokens); length > n {
			d, n = dateOf(today.AddDate(0, 0, ahead)), length
		}
	}
	if n > 0 {
		return d, n
	}
	if d, n := readFigures(tokens); n > 0 {
		return d, n
	}
	d, n = readFeast(tokens)
	if n == 0 {
		d.month, d.day, n = readMonthAndDay(tokens)
	}
	if year, more := readYear(tokens[n:]); more > 0 && d.month > 0 {
		d.year, n = year, n+more
	}
	return d, n
}

func readFeast(tokens []Token) (date, int) {
	const longest = 3
	for n := min(longest, len(tokens)); n > 0; n-- {
		if monthAndDay, known := feasts[Joined(tokens[:n])]; known {
			return date{month: time.Month(monthAndDay / 100), day: monthAndDay % 100}, n
		}
	}
	return date{}, 0
}

// readFigures reads "2027-01-15", "15.01.2027" or "15/01". Where both orders give a day, the user's region decides.
func readFigures(tokens []Token) (d date, n int) {
	parts, n := strings.Split(word(tokens, 0), "."), 1
	for ; n < min(3, len(tokens)) && tokens[n].Mark == tokens[1].Mark && (tokens[n].Mark == "/" || tokens[n].Mark == "-"); n++ {
		parts = append(parts, tokens[n].Word)
	}
	isShort := len(parts) == 2 && n == 2 && tokens[1].Mark == "/"
	if (len(parts) != 3 && !isShort) || strings.Trim(strings.Join(parts, ""), "0123456789") != "" {
		return date{}, 0
	}
	if len(parts[0]) == 4 && !isShort {
		return date{year: atoi(parts[0]), month: time.Month(max(1, atoi(parts[1]))), day: atoi(parts[2])}, n
	}
	day, month := atoi(parts[0]), atoi(parts[1])
	if month > 12 || (day <= 12 && wall.MonthFirst()) {
		day, month = month, day
	}
	if day == 0 || month == 0 || day > 39 || month > 31 {
		return date{}, 0
	}
	d = date{month: time.Month(month), day: day}
	if !isShort {
		d.year = 2000 + atoi(parts[2])%100
	}
	return d, n
}

// readMonthAndDay reads "August the 17th", "17 of August" or "17th". The month is zero if none was said.
func readMonthAndDay(tokens []Token) (month time.Month, day, n int) {
	if month, named := months[word(tokens, 0)]; named {
		dayAt := articles.skip(tokens, 1)
		day, n, _ := readDayOfMonth(tokens[dayAt:])
		if _, length, marked := readClock(tokens[dayAt:]); n == 0 || (marked && length == 2 && n == 1) { // "in May, 9 am"
			return 0, 0, 0
		}
		return time.Month(month), day, dayAt + n
	}
	day, n, ordinal := readDayOfMonth(tokens)
	if n == 0 {
		return 0, 0, 0
	}
	monthAt := beforeMonth.skip(tokens, n)
	if month, named := months[word(tokens, monthAt)]; named {
		return time.Month(month), day, monthAt + 1
	}
	ofAMonth := periods[word(tokens, monthAt+1)] == monthly // "the first of every month"
	standsAlone := day > 3 && (len(tokens) == 1 || leadWords[word(tokens, 1)])
	if !ordinal || (n == 1 && !ofAMonth && !standsAlone) { // "the second" alone is seldom a date
		return 0, 0, 0
	}
	return 0, day, n
}

// readDayOfMonth reads "17", "17th" or "twenty-first".
func readDayOfMonth(tokens []Token) (day, n int, ordinal bool) {
	if day, known := ordinals[word(tokens, 0)]; known {
		return day, 1, true
	}
	day, n = plainNumber(tokens)
	if value, isNumber := ParseNumber(tokens[:min(1, len(tokens))]); n == 0 && isNumber && afterDay[word(tokens, 1)] { // "paanch tareekh"
		day, n = int(value), 1
	}
	next := word(tokens, n)
	switch {
	case day >= 20 && ordinals[next] > 0:
		day, n, ordinal = day+ordinals[next], n+1, true
	case afterDay[next]:
		n, ordinal = n+1, true
	}
	if day < 1 || day > 39 { // past 31 it is read in order to be refused
		return 0, 0, false
	}
	return day, n, ordinal
}

// readYear reads a year of this century, as "2027", "twenty twenty seven" or "two thousand twenty seven".
func readYear(tokens []Token) (year, n int) {
	if century, _ := plainWord(word(tokens, 0)); century == 20 {
		rest, n := plainNumber(tokens[1:])
		if rest >= 10 {
			return 2000 + rest, 1 + n
		}
	}
	const longest = 5
	for n := min(longest, len(tokens)); n > 0; n-- {
		if value, isNumber := ParseNumber(tokens[:n]); isNumber && value >= 2000 && value < 2100 {
			return int(value), n
		}
	}
	return 0, 0
}

// LeadingOrdinal reads "second" or "2nd", and says how many tokens that takes, or 0.
func LeadingOrdinal(tokens []Token) (value, n int) {
	if value, n, isOrdinal := readDayOfMonth(tokens); isOrdinal {
		return value, n
	}
	return 0, 0
}
