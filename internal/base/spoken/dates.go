package spoken

import (
	"strings"
	"time"
)

var weekdays, months, ordinals = func() (weekdays, months, ordinals map[string]float64) {
	weekdays, months, ordinals = map[string]float64{}, map[string]float64{}, map[string]float64{}
	numbered(weekdays, 0, 1, `sunday/ravivar/raviwar/itvaar/itwar monday/mon/somvar/somwar/somvaar tuesday/tue/tues/mangalvar/mangalwar
		wednesday/wed/weds/budhvar/budhwar thursday/thu/thurs/guruvar/guruwar/veervar friday/fri/shukravar/shukrawar saturday/sat/shanivar/shaniwar`, strings.ToLower)
	numbered(months, 1, 1, "january/jan february/feb march april/apr may june july august/aug september/sept/sep october/oct november/nov december/dec", strings.ToLower)
	numbered(ordinals, 1, 1, `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
		sixteenth seventeenth eighteenth nineteenth twentieth`, strings.ToLower)
	ordinals["thirtieth"] = 30
	return weekdays, months, ordinals
}()

// dayOfMonth reads "17", "17th" or "twenty-first".
func dayOfMonth(tokens []Token) (day, n int, ordinal bool) {
	if day := ordinals[word(tokens, 0)]; day > 0 {
		return int(day), 1, true
	}
	day, n = plainNumber(tokens)
	if units := ordinals[word(tokens, n)]; day >= 20 && units > 0 {
		day, n, ordinal = day+int(units), n+1, true
	} else if more := starts(tokens[n:], "st", "nd", "rd", "th", "tareekh", "tarikh"); n > 0 && more > 0 {
		n, ordinal = n+1, true
	}
	if day < 1 || day > 31 {
		return 0, 0, false
	}
	return day, n, ordinal
}

// readDate reads a day from the start of the tokens. One with no year or month is the next of its kind.
func readDate(tokens []Token, today time.Time) (date time.Time, n int) {
	for ahead, phrases := range [][]string{{"today", "aaj", "aj"}, {"tomorrow", "tommorow", "kal"}, {"day after tomorrow", "parso", "parson"}} {
		if n := starts(tokens, phrases...); n > 0 {
			return today.AddDate(0, 0, ahead), n
		}
	}
	month := time.Month(months[word(tokens, 0)])
	day, n, ordinal := dayOfMonth(tokens)
	if month > 0 {
		skip := 1 + starts(tokens[1:], "the")
		if day, n, _ = dayOfMonth(tokens[skip:]); n == 0 {
			return time.Time{}, 0
		}
		n += skip
	} else if skip := starts(tokens[n:], "of"); n > 0 && months[word(tokens, n+skip)] > 0 {
		month, n = time.Month(months[word(tokens, n+skip)]), n+skip+1
	} else if !ordinal || n == 1 { // "the second" alone is seldom a date
		return time.Time{}, 0
	}
	year, hasYear := 0, false
	if next := word(tokens, n); len(next) == 4 && strings.HasPrefix(next, "20") {
		value, ok := ParseNumber(tokens[n : n+1])
		if year, hasYear = int(value), ok; ok {
			n++
		}
	}
	if hasYear && month > 0 {
		return time.Date(year, month, day, 0, 0, 0, 0, time.UTC), n
	}
	for ahead := range 4*366 + 1 {
		if date := today.AddDate(0, 0, ahead); date.Day() == day && (month == 0 || date.Month() == month) {
			return date, n
		}
	}
	return time.Time{}, 0
}

// readDays reads the name of a weekday, or of several. A plural says that it repeats.
func readDays(tokens []Token) (days Days, n int, plural bool) {
	name := word(tokens, 0)
	if day, known := weekdays[name]; known {
		return 1 << int(day), 1, false
	}
	name, plural = strings.CutSuffix(name, "s")
	if day, known := weekdays[name]; known && strings.HasSuffix(name, "day") {
		return 1 << int(day), 1, true
	}
	if days = (map[string]Days{"weekday": workDays, "workday": workDays, "weekend": everyDay &^ workDays})[name]; days == 0 {
		return 0, 0, false
	}
	return days, 1, plural
}
