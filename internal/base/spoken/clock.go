package spoken

import (
	"math"
	"regexp"
	"strconv"
	"time"
)

// clock is a time of day. Unless it is exact, it may also mean twelve hours later.
type clock struct {
	minutes int // from midnight
	exact   bool
}

// dayPart is a part of the day, as its usual hour.
type dayPart int

const morning, afternoon, evening, night dayPart = 9, 15, 18, 20

var dayParts = map[string]dayPart{
	"morning": morning, "subah": morning, "subha": morning, "subeh": morning, "savere": morning, "sawere": morning,
	"afternoon": afternoon, "dopahar": afternoon, "dopaher": afternoon, "dopehar": afternoon, "dopeher": afternoon,
	"evening": evening, "shaam": evening, "sham": evening, "night": night, "tonight": night, "raat": night,
}

// in settles the half of the day. The small hours of a night belong to the next day.
func (c clock) in(part dayPart) clock {
	if c.exact || part == 0 {
		return c
	}
	switch {
	case part == night && c.minutes < 5*60:
		return clock{c.minutes + 24*60, true}
	case part == morning || (part == afternoon && c.minutes >= 10*60):
		return clock{c.minutes, true}
	}
	return clock{c.minutes + 12*60, true}
}

func (c clock) on(day time.Time) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), 0, c.minutes, 0, 0, time.UTC)
}

var (
	digital    = regexp.MustCompile(`^(\d\d?)[:.]?([0-5]\d)$`)
	hourWords  = Words("oclock baje bajey bajhe bje baja")
	namedTimes = map[string]int{"noon": 12 * 60, "midday": 12 * 60, "midnight": 24 * 60}
)

// readClock reads a time of day from the start of the tokens. It is marked if it cannot be just any number.
func readClock(tokens []Token) (c clock, n int, marked bool) {
	if minutes, named := namedTimes[word(tokens, 0)]; named {
		return clock{minutes, true}, 1, true
	}
	minutes, n, marked := readDial(tokens)
	if n == 0 || minutes < 0 || minutes >= 24*60 {
		return clock{}, 0, false
	}
	c = clock{minutes, minutes >= 13*60 || minutes < 45 || (word(tokens, 0)[0] == '0' && marked)}
	if hourWords[word(tokens, n)] {
		n, marked = n+1, true
	} else if more := starts(tokens[n:], "o clock"); more > 0 {
		n, marked = n+more, true
	}
	if !c.exact {
		c.minutes %= 12 * 60
	}
	if am, pm := starts(tokens[n:], "am", "a m"), starts(tokens[n:], "pm", "p m"); am+pm > 0 {
		c, n, marked = clock{minutes % (12 * 60), true}, n+am+pm, true
		if pm > 0 {
			c.minutes += 12 * 60
		}
	} else if word(tokens, n) == "noon" {
		c, n, marked = c.in(afternoon), n+1, true
	}
	return c, n, marked
}

// readDial reads hours and minutes, without anything that says which half of the day it is.
func readDial(tokens []Token) (minutes, n int, marked bool) {
	if parts := digital.FindStringSubmatch(word(tokens, 0)); parts != nil {
		hour, _ := strconv.Atoi(parts[1]) // the pattern has only digits
		minute, _ := strconv.Atoi(parts[2])
		return hour*60 + minute, 1, len(parts[0]) > len(parts[1])+len(parts[2])
	}
	for n := 1; n <= 2 && n < len(tokens); n++ { // "saadhe paanch baje", "paanch baj kar das minute"
		hour, ok := ParseNumber(tokens[:n])
		if more := starts(tokens[n:], "baj kar", "bajkar", "baj ke", "bajke"); ok && more > 0 {
			seconds, length := LeadingDuration(tokens[n+more:])
			return int(hour)*60 + seconds/60, n + more + length, true
		} else if ok && hourWords[tokens[n].Word] {
			return int(math.Round(hour * 60)), n, true
		}
	}
	offset, n := plainNumber(tokens)
	if fraction := map[string]int{"half": 30, "quarter": 15}[word(tokens, 0)]; fraction > 0 {
		offset, n = fraction, 1
	}
	if sign := map[string]int{"past": 1, "to": -1}[word(tokens, n)]; n > 0 && sign != 0 && offset%5 == 0 && offset <= 30 {
		if hour, more := plainNumber(tokens[n+1:]); more > 0 && hour <= 12 {
			return hour*60 + sign*offset, n + 1 + more, true
		}
	}
	hour, n := plainNumber(tokens)
	if n == 0 {
		return 0, 0, false
	}
	skip := starts(tokens[n:], "oh", "o", "hundred and")
	if minute, more := plainNumber(tokens[n+skip:]); more > 0 && minute < 60 && (minute >= 10 || skip > 0 || word(tokens, n)[0] == '0') {
		return hour*60 + minute, n + skip + more, false
	}
	return hour * 60, n + starts(tokens[n:], "hundred"), false
}

// plainNumber reads a whole number below a hundred, in digits or English words. Hindi ones are too like English words
// ("do", "teen") to be taken without "baje".
func plainNumber(tokens []Token) (value, n int) {
	if value, err := strconv.Atoi(word(tokens, 0)); err == nil && value < 100 {
		return value, 1
	}
	first, ok := englishNumbers[word(tokens, 0)]
	if !ok {
		return 0, 0
	}
	if second := englishNumbers[word(tokens, 1)]; first >= 20 && second > 0 && second < 10 {
		return int(first + second), 2
	}
	return int(first), 1
}
