package spoken

import (
	"cmp"
	"math"
	"regexp"
	"strings"
	"time"
)

const (
	halfDayMinutes = 12 * 60
	dayMinutes     = 24 * 60
)

// clock is a time of day. Unless it is exact, it may also mean twelve hours later.
type clock struct {
	minutes int // from midnight
	exact   bool
}

func exactly(minutes int) clock { return clock{minutes: minutes, exact: true} }

// dayPart is a part of the day, as its usual hour.
type dayPart int

const (
	morning   dayPart = 9
	afternoon dayPart = 15
	evening   dayPart = 18
	night     dayPart = 20
)

// in settles the half of the day. The small hours of a night belong to the next day.
func (c clock) in(part dayPart) clock {
	switch {
	case c.exact || part == 0:
		return c
	case part == night && c.minutes < 5*60:
		return exactly(c.minutes + dayMinutes)
	case part == morning || (part == afternoon && c.minutes >= 10*60):
		return exactly(c.minutes)
	}
	return exactly(c.minutes + halfDayMinutes)
}

// shows reports whether it can mean so many minutes after midnight.
func (c clock) shows(minutes int) bool {
	return c.minutes%dayMinutes == minutes || (!c.exact && c.minutes+halfDayMinutes == minutes)
}

// after settles the half of the day so that it comes as soon as it can after another time.
func (c clock) after(other clock) clock {
	if c.exact || c.minutes > other.minutes {
		return exactly(c.minutes)
	}
	return c.in(evening)
}

// near settles the half of the day so that it lies close to so many minutes after midnight.
func (c clock) near(minutes int) clock {
	if minutes-c.minutes > halfDayMinutes/2 {
		return c.in(evening)
	}
	return c.in(morning)
}

func (c clock) on(day time.Time) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), 0, c.minutes, 0, 0, time.UTC)
}

// readClock reads a time of day from the start of the tokens, and counts its tokens. It is marked if it cannot be just any number.
func readClock(tokens []Token) (c clock, n int, marked bool) {
	if minutes, named := namedTimes[word(tokens, 0)]; named {
		return exactly(minutes), 1, true
	}
	d := readDial(tokens)
	if d.n == 0 || d.minutes < 0 || d.minutes >= dayMinutes {
		return clock{}, 0, false
	}
	c = clock{minutes: d.minutes % halfDayMinutes}
	// Only a 24-hour clock says these. From 45 minutes on, it may be "quarter to one".
	if d.exact || d.minutes >= 13*60 || d.minutes < 45 || (d.marked && startsWithZero(tokens)) {
		c = exactly(d.minutes)
	}
	n = d.n + cmp.Or(hourWords.leading(tokens[d.n:]), afterTime.leading(tokens[d.n:]))
	c, more := c.readHalfOfDay(tokens[n:])
	n += more
	return c, n, d.marked || n > d.n
}

// readHalfOfDay settles the half of the day if the tokens start with "am", "pm" or "noon", and counts the tokens that do.
func (c clock) readHalfOfDay(tokens []Token) (settled clock, n int) {
	if n := amWords.leading(tokens); n > 0 {
		return exactly(c.minutes % halfDayMinutes), n
	}
	if n := pmWords.leading(tokens); n > 0 {
		return exactly(c.minutes%halfDayMinutes + halfDayMinutes), n
	}
	if aroundNoon[word(tokens, 0)] {
		return c.in(afternoon), 1
	}
	return c, 0
}

func startsWithZero(tokens []Token) bool { return strings.HasPrefix(word(tokens, 0), "0") }

// readClockRange reads "9 to 5", "9 am and 5 pm" or "9 se 5 baje", and counts its tokens.
func readClockRange(tokens []Token) (from, to clock, n int) {
	const longestClock = 5
	for cut := 1; cut < min(len(tokens), longestClock+1); cut++ {
		from, length, _ := readClock(tokens[:cut])
		at := andWords.skip(tokens, rangeWords.skip(tokens, cut))
		if length != cut || (at == cut && tokens[cut].Mark != "-") {
			continue
		}
		to, more, _ := readClock(tokens[at:])
		if more == 0 {
			continue
		}
		if from.minutes < 6*60 && (!to.exact || from.minutes+halfDayMinutes < to.minutes) {
			from = from.in(evening)
		}
		from = from.in(morning)
		return from, to.after(from), at + more
	}
	return clock{}, clock{}, 0
}

// dial is hours and minutes as they were read, without anything that says which half of the day it is.
type dial struct {
	minutes int
	n       int  // its tokens; zero if there was none
	marked  bool // it cannot be just any number
	exact   bool
}

func readDial(tokens []Token) dial {
	for _, read := range []func([]Token) dial{readDigital, readMarkedHour, readPastOrTo} {
		if d := read(tokens); d.n > 0 {
			return d
		}
	}
	return readBareHour(tokens)
}

var digital = regexp.MustCompile(`^(\d\d?)([:.]?)([0-5]\d)(?::00)?$`)

// readDigital reads "7:30", "7.30" or "730".
func readDigital(tokens []Token) dial {
	parts := digital.FindStringSubmatch(word(tokens, 0))
	if parts == nil {
		return dial{}
	}
	return dial{minutes: atoi(parts[1])*60 + atoi(parts[3]), n: 1, marked: parts[2] != ""}
}

// readMarkedHour reads a number that the next word shows to be an hour: "saadhe paanch baje", "paanch baj kar das minute".
func readMarkedHour(tokens []Token) dial {
	for n := 1; n <= 2 && n < len(tokens); n++ {
		hour, isNumber := ParseNumber(tokens[:n])
		if !isNumber {
			continue
		}
		if link := hourPlusLength.leading(tokens[n:]); link > 0 {
			seconds, length := LeadingDuration(tokens[n+link:])
			return dial{minutes: int(hour)*60 + seconds/60, n: n + link + length, marked: true}
		}
		if hourWords.begin(tokens[n:]) {
			return dial{minutes: int(math.Round(hour * 60)), n: n, marked: true}
		}
	}
	return dial{}
}

// readPastOrTo reads "half past five", "ten to six" or "7 minutes to midnight".
func readPastOrTo(tokens []Token) dial {
	offset, n := plainNumber(tokens)
	if fraction, isFraction := hourFractions[word(tokens, 0)]; isFraction {
		offset, n = fraction, 1
	}
	inMinutes := n > 0 && n < len(tokens) && unitSeconds.written[tokens[n].Word] == minuteSeconds
	if inMinutes {
		n++
	}
	sign := pastOrTo[word(tokens, n)]
	if n == 0 || sign == 0 || (offset%5 != 0 && !inMinutes) || offset > 30 {
		return dial{}
	}
	hour, more := plainNumber(tokens[n+1:])
	if minutes, named := namedTimes[word(tokens, n+1)]; named {
		return dial{minutes: (minutes + sign*offset) % dayMinutes, n: n + 2, marked: true, exact: true}
	}
	if more == 0 || hour > 12 {
		return dial{}
	}
	return dial{minutes: hour*60 + sign*offset, n: n + 1 + more, marked: true}
}

// readBareHour reads "seven", "seven thirty", "six oh five" or "eighteen hundred".
func readBareHour(tokens []Token) dial {
	hour, n := plainNumber(tokens)
	if n == 0 {
		return dial{}
	}
	rest := tokens[n:]
	link := beforeMinutes.leading(rest)
	minute, more := plainNumber(rest[link:])
	twoDigits := minute >= 10 || link > 0 || startsWithZero(rest) // "six five" is not 6:05
	if more > 0 && minute < 60 && twoDigits {
		return dial{minutes: hour*60 + minute, n: n + link + more}
	}
	return dial{minutes: hour * 60, n: n + noMinutes.leading(rest)}
}
