package spoken

import (
	"strings"
	"time"
)

// readDate reads a day from the start of the tokens, and counts its tokens. One with no year or month is the next of its kind.
func readDate(tokens []Token, today time.Time) (date time.Time, n int) {
	for ahead, names := range daysAhead {
		if n := names.leading(tokens); n > 0 {
			return today.AddDate(0, 0, ahead), n
		}
	}
	month, day, n := readMonthAndDay(tokens)
	if n == 0 {
		return time.Time{}, 0
	}
	year, hasYear := readYear(tokens[n:])
	if hasYear {
		n++
	}
	if hasYear && month > 0 {
		return time.Date(year, month, day, 0, 0, 0, 0, time.UTC), n
	}
	for ahead := range 4*366 + 1 { // far enough for a 29th of February
		date := today.AddDate(0, 0, ahead)
		if date.Day() == day && (month == 0 || date.Month() == month) {
			return date, n
		}
	}
	return time.Time{}, 0
}

// readMonthAndDay reads "August the 17th", "17 of August" or "17th". The month is zero if none was said.
func readMonthAndDay(tokens []Token) (month time.Month, day, n int) {
	if month, named := months[word(tokens, 0)]; named {
		dayAt := articles.skip(tokens, 1)
		day, n, _ := readDayOfMonth(tokens[dayAt:])
		if n == 0 {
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
	if !ordinal || n == 1 { // "the second" alone is seldom a date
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
	next := word(tokens, n)
	switch {
	case day >= 20 && ordinals[next] > 0:
		day, n, ordinal = day+ordinals[next], n+1, true
	case afterDay[next]:
		n, ordinal = n+1, true
	}
	if day < 1 || day > 31 {
		return 0, 0, false
	}
	return day, n, ordinal
}

// readYear reads the first token as a year of this century, in digits.
func readYear(tokens []Token) (int, bool) {
	digits := word(tokens, 0)
	if len(digits) != 4 || !strings.HasPrefix(digits, "20") {
		return 0, false
	}
	year, isNumber := wordValue(tokens[0])
	return int(year), isNumber
}

// daysNamed returns the days of the week that a word names, if any, and whether it means them each week.
func daysNamed(word string) (days Days, weekly bool) {
	if days, known := weekdays[word]; known {
		return days, false
	}
	days, weekly = repeatedWeekdays[word]
	return days, weekly
}
