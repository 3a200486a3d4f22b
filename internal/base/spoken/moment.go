package spoken

import (
	"slices"
	"time"
)

// Moment is a day, a time of day or both, as a form asks for them.
type Moment struct {
	At               time.Time // civil
	HasDay, HasClock bool
}

// ParseMoment reads all of a text as one. Its day may be long past, as a date of birth is.
func ParseMoment(text string, now time.Time) (m Moment, ok bool) {
	tokens := Tokenise(text).Tokens
	tokens = tokens[articles.skip(tokens, 0):]
	today := Civil(now).Truncate(oneDay)
	if d, n := readDate(tokens, today); n > 0 {
		if year, more := readLastCentury(tokens[n:]); more > 0 {
			d.year, n = year, n+more
		}
		if m.At, m.HasDay, tokens = d.next(today), true, tokens[n:]; m.At.IsZero() {
			return Moment{}, false
		}
	}
	w, used := ReadWhen(tokens, now)
	if slices.Contains(used, false) || w.Recurs() || w.Vague() || len(w.clocks) > 1 {
		return Moment{}, false
	}
	if !m.HasDay {
		m.At, m.HasDay = w.Day(now)
	}
	if m.HasClock = w.HasClock(); m.HasClock {
		m.At = m.At.Add(time.Duration(w.clocks[0].minutes) * time.Minute)
	}
	return m, m.HasDay || m.HasClock
}

// readLastCentury reads "1985" or "nineteen eighty five".
func readLastCentury(tokens []Token) (year, n int) {
	if year := atoi(word(tokens, 0)); year/100 == 19 {
		return year, 1
	}
	if century, _ := plainWord(word(tokens, 0)); century == 19 {
		if rest, n := plainNumber(tokens[1:]); rest >= 10 {
			return 1900 + rest, 1 + n
		}
	}
	return 0, 0
}
