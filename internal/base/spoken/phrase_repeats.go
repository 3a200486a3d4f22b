package spoken

import "math"

// The plain repeats.
var (
	daily     = Repeat{Unit: Daily, Every: 1}
	everyWeek = Repeat{Unit: Weekly, Every: 1}
	monthly   = Repeat{Unit: Monthly, Every: 1}
	yearly    = Repeat{Unit: Yearly, Every: 1}
)

// takeRepeat takes "daily" or "every two hours". Of "every Monday" and "every morning" it leaves the second word for the next piece.
func (p *phrase) takeRepeat(next piece) int {
	first := next.tokens[0].Word
	if habitWords[first] {
		p.habit = true
		return 1
	}
	every, isAdverb := periodAdverbs[first]
	n := 1
	if twice, known := periodAdverbs[word(next.tokens, 1)]; known && alternateWords[first] { // "bi-weekly"
		every, n = Repeat{Unit: twice.Unit, Every: 2 * twice.Every}, 2
	} else if !isAdverb {
		every, n = readEvery(next.tokens)
	}
	if n == 0 {
		return 0
	}
	p.anchored = p.anchored || !isAdverb
	if every == everyWeek {
		p.weekly = true
	} else {
		p.repeat = finer(p.repeat, every)
	}
	return n
}

// finer settles "every hour every day" and "every other week every Monday".
func finer(a, b Repeat) Repeat {
	if a.Unit == 0 || a == daily {
		return b
	}
	return a
}

// readEvery reads what begins with a word for "every", or for "every other".
func readEvery(tokens []Token) (every Repeat, n int) {
	times := 1
	n = everyWords.skip(tokens, 0)
	if n == 1 {
		if every, length := readCount(tokens[1:]); length > 0 {
			return every, 1 + length
		}
		if seconds, length := LeadingDuration(tokens[1:]); length > 0 {
			return Repeat{Unit: Seconds, Every: seconds}, 1 + length
		}
		n = singleWords.skip(tokens, n)
	}
	nth, length, isOrdinal := readDayOfMonth(tokens[n:])
	switch {
	case alternateWords[word(tokens, n)] || (n > 0 && otherWords[word(tokens, n)]):
		times, n = 2, n+1
	case n == 0:
		return Repeat{}, 0
	case lastWords[word(tokens, n)] || (isOrdinal && (nth == 1 || mentionsAMonth(tokens[n:]) || !beginsAPeriod(tokens[n+length:]))):
		return monthly, n // "every first Monday", "every 15th"
	case isOrdinal:
		times, n = nth, n+length
	}
	name := word(tokens, n)
	days, _ := daysNamed(name)
	switch every, known := periods[name]; {
	case known:
		every.Every *= times
		return every, n + 1
	case days != 0:
		return Repeat{Unit: Weekly, Every: times}, n
	case dayParts[name] != 0:
		return Repeat{Unit: Daily, Every: times}, n
	case months[name] != 0:
		return yearly, n
	}
	return Repeat{}, 0
}

func beginsAPeriod(tokens []Token) bool {
	days, _ := daysNamed(word(tokens, 0))
	return days != 0 || periods[word(tokens, 0)].Unit != 0
}

// readCount reads a whole number of days, weeks, months or years.
func readCount(tokens []Token) (every Repeat, n int) {
	const longest, most = 3, 1000
	for n := 1; n <= longest && n < len(tokens); n++ {
		every = periods[tokens[n].Word]
		count, isCount := parseAmount(tokens[:n])
		if _, asLength := LeadingDuration(tokens); every.Unit >= Daily && isCount && count == math.Trunc(count) && asLength <= n+1 {
			every.Every = int(count)
			if count >= 1 && count <= most {
				return every, n + 1
			}
		}
	}
	return Repeat{}, 0
}

// takeTimesAPeriod takes "once a week" or "twice a day".
func (p *phrase) takeTimesAPeriod(next piece) int {
	times, n := howOften[next.tokens[0].Word], 1
	if count, length := plainNumber(next.tokens); length > 0 && timesWords[word(next.tokens, length)] {
		times, n = count, length+1
	}
	every := periods[word(next.tokens, n+1)]
	if times == 0 || !perWords[word(next.tokens, n)] || every.Unit == 0 {
		return 0
	}
	p.times, p.anchored = times, true
	if every == everyWeek {
		p.weekly = true
	} else {
		p.repeat = every
	}
	return n + 2
}

// takeException takes "except Sundays", "but not tomorrow" or "Sunday ko chhod kar".
func (p *phrase) takeException(next piece) int {
	at := exceptLeads.leading(next.tokens)
	tokens := next.tokens[at:]
	days, n := readDayList(tokens)
	var d date
	if n == 0 {
		lead := leadWords.Leading(tokens)
		d, n = readDate(tokens[lead:], p.today)
		if n == 0 || d.next(p.today).IsZero() {
			return 0
		}
		n += lead
	}
	trail := exceptTrails.leading(tokens[n:])
	if at+trail == 0 {
		return 0
	}
	p.anchored = true
	switch {
	case days == 0:
		p.skipped = append(p.skipped, d.next(p.today))
	case thisLeads.In(tokens[:n]) || nextLeads.In(tokens[:n]): // "but not this Friday"
		from := p.today.AddDate(0, 0, max(0, piece{lead: tokens[:n]}.shift()))
		for _, day := range days.List() {
			p.skipped = append(p.skipped, only(day).next(from))
		}
	default:
		p.without |= days
	}
	return at + n + trail
}
