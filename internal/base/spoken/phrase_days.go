package spoken

import (
	"cmp"
	"time"
)

// takeDate takes "tomorrow", "May 3rd" or "15/01".
func (p *phrase) takeDate(next piece) int {
	d, n := readDate(next.tokens, p.today)
	if n == 0 {
		return 0
	}
	after := next.tokens[n:]
	isBare := len(next.lead) == 0 && next.at > 0 && p.empty() && trailWords.Leading(after) == 0
	_, isFeast := feasts[Joined(next.tokens[:n])]
	if (isFeast || next.tokens[n-1].Mark == "/") && isBare && d.year == 0 { // "buy Christmas cards", "add 1/2 a cup"
		return 0
	}
	day := d.next(p.today)
	switch {
	case day.IsZero():
		p.impossible, p.anchored = true, true
	case p.takeBound(day, day, next.lead, after):
	case d.month == 0 && p.dayOfMonth == 0:
		p.dayOfMonth = d.day
	case d.month == 0 || !p.date.IsZero():
		return 0
	default:
		p.date = day
		p.anchored = p.anchored || d.year != 0 // "tomorrow" can only say when
	}
	return n
}

// takeBound takes some days as the start or the end of a repeat, if the words around them say so.
func (p *phrase) takeBound(first, last time.Time, lead, after []Token) bool {
	begun := !p.start.IsZero() || !p.date.IsZero()
	switch {
	case endLeads.In(lead) || (begun && rangeWords.In(lead)):
		p.until = last
	case endTrails[word(after, 0)]:
		p.until, p.deadline = last, true
	case startLeads.In(lead) || betweenLeads.In(lead) || startTrails[word(after, 0)]:
		p.start = first
	default:
		return false
	}
	p.anchored = true
	return true
}

// takeDays takes days of the week.
func (p *phrase) takeDays(next piece) int {
	days, weekly, n := readDays(next.tokens)
	if n == 0 {
		return 0
	}
	isNext, isPast := nextLeads.In(next.lead), pastLeads.In(next.lead)
	first := days.next(p.today)
	if isNext {
		first = days.next(p.today.AddDate(0, 0, 1))
	}
	switch {
	case days.single() && !weekly && p.takeBound(first, first, next.lead, next.tokens[n:]):
		return n
	case days == weekend && !weekly && (len(next.lead) > 0 || trailWords.Leading(next.tokens[n:]) > 0):
		p.first, p.last = everyWeek.around(p.today, next.shift())
	case days == weekend:
		p.habit = true
	case isPast:
		p.first, p.last = p.today.AddDate(0, 0, -7), p.today.AddDate(0, 0, -1)
	}
	p.days |= days
	p.weekly = p.weekly || weekly
	p.notToday = p.notToday || isNext
	return n
}

// shift is how many weeks or months on the lead words point.
func (next piece) shift() int {
	switch {
	case nextLeads.In(next.lead):
		return 1
	case pastLeads.In(next.lead):
		return -1
	}
	return 0
}

// takeNth takes "the first Monday" or "the last day", of whatever month the sentence names.
func (p *phrase) takeNth(next piece) int {
	first := next.tokens[0].Word
	nth := ordinals[first]
	n := 1
	if digit, length, isOrdinal := readDayOfMonth(next.tokens); isOrdinal {
		nth, n = digit, length
	}
	if lastWords[first] {
		nth = -1
	}
	days, _ := daysNamed(word(next.tokens, n))
	ofAMonth := p.repeat.Unit >= Monthly || p.inAMonth || p.weekly || (beforeMonth[word(next.tokens, n+1)] && mentionsAMonth(next.tokens[n:]))
	switch {
	case nth == 0 || nth > 5 || (!ofAMonth && p.first.IsZero()):
		return 0
	case days.single():
		p.nth, p.days = nth, days
	case periods[word(next.tokens, n)] != daily:
		return 0
	case nth < 0:
		p.dayOfMonth = longestMonth
	default:
		p.dayOfMonth = nth
	}
	return n + 1
}

func mentionsAMonth(tokens []Token) bool {
	const within = 5
	for _, t := range tokens[:min(within, len(tokens))] {
		if months[t.Word] != 0 || periods[t.Word] == monthly {
			return true
		}
	}
	return false
}

// takeStretch takes "next week", "the end of the month" or "in April".
func (p *phrase) takeStretch(next piece) int {
	n := endOfWords.leading(next.tokens)
	isEnd := n > 0
	if isEnd {
		next.lead = next.tokens[n : n+leadWords.Leading(next.tokens[n:])]
		n += len(next.lead)
	}
	name, after := word(next.tokens, n), next.tokens[min(n+1, len(next.tokens)):]
	every, isPeriod := periods[name]
	var first, last time.Time
	switch isLed := len(next.lead) > 0 || trailWords.Leading(after) > 0; {
	case !isLed && !isEnd:
		return 0
	case months[name] != 0 && !rangeWords.In(next.lead): // not "to march"
		first, last = monthly.around(date{month: time.Month(months[name]), day: everyMonthHas}.next(p.today), 0)
	case every == daily && thisLeads.In(next.lead): // "the rest of the day"
		p.date = cmp.Or(p.date, p.today)
		return n + 1
	case !isPeriod || every.Unit < Weekly:
		return 0
	case every == monthly && !isEnd && next.shift() == 0 && !thisLeads.In(next.lead):
		p.inAMonth = true
		return n + 1
	default:
		first, last = every.around(p.today, next.shift())
	}
	switch {
	case p.takeBound(first, last, p.tokens[next.start:next.at], after):
	case isEnd:
		p.date = last
	default:
		p.first, p.last = first, last
	}
	return n + 1
}

// around gives the first and last days of the week, month or year that holds a day, or of one so many later.
func (r Repeat) around(day time.Time, later int) (first, last time.Time) {
	switch r.Unit {
	case Yearly:
		first = day.AddDate(later, 0, 1-day.YearDay())
		return first, first.AddDate(1, 0, -1)
	case Monthly:
		first = day.AddDate(0, later, 1-day.Day())
		return first, first.AddDate(0, 1, -1)
	default:
		last = only(time.Sunday).next(day).AddDate(0, 0, 7*later)
		return last.AddDate(0, 0, -6), last
	}
}

// takeMonths takes "in 3 months" or "for the next two years", which are no fixed lengths.
func (p *phrase) takeMonths(next piece) int {
	every, n := readCount(next.tokens)
	if n == 0 || every.Unit < Monthly {
		return 0
	}
	months := every.Every
	if every.Unit == Yearly {
		months *= 12
	}
	after := next.tokens[n:]
	switch {
	case agoWords.begin(after):
		p.date = p.today.AddDate(0, -months, 0)
	case nextLeads.In(next.lead) || spanLeads.In(next.lead) || spanTrails.begin(after):
		p.span = p.today.AddDate(0, months, 0).Sub(p.today)
	case next.waits(after):
		p.date = p.today.AddDate(0, months, 0)
	default:
		return 0
	}
	p.anchored = true
	return n + henceWords.leading(after) + agoWords.leading(after)
}
