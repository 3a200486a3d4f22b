package spoken

import "time"

// phrase is a run of words that all say when. It is made of pieces, such as "on Friday" and "at half past six".
type phrase struct {
	When
	tokens   []Token // of the whole sentence
	today    time.Time
	from, to int
	anchored bool // its wording shows that it says when, unlike the "morning" of "my morning pills"
}

func (p *phrase) empty() bool { return p.to == p.from }

// piece is the place of a piece in the sentence. Its lead words run from start up to at.
type piece struct{ start, at int }

// readPhrase reads the phrase that starts at a token. It is empty if none does.
func readPhrase(tokens []Token, from int, today time.Time) phrase {
	p := phrase{tokens: tokens, today: today, from: from, to: from}
	for p.extend() {
	}
	return p
}

// extend takes in the next piece with the little words around it, and reports whether there was one.
func (p *phrase) extend() bool {
	const mostLeadWords = 3
	start := p.to
	if !p.empty() {
		start = andWords.skip(p.tokens, start)
	}
	for at := start; at < len(p.tokens) && at <= start+mostLeadWords; at++ {
		next := piece{start: start, at: at}
		if n := p.take(next); n > 0 {
			p.advance(next, at+n)
			return true
		}
		if !leadWords[p.tokens[at].Word] {
			break
		}
	}
	return false
}

// advance moves the phrase's end past a piece and its trailing words. Only a lone piece in mid-sentence leaves it unanchored.
func (p *phrase) advance(taken piece, end int) {
	trail := trailWords.Leading(p.tokens[end:])
	led := taken.at > taken.start && !articles[p.tokens[taken.start].Word]
	atEdge := p.from == 0 || end == len(p.tokens)
	if !p.empty() || atEdge || led || trail > 0 {
		p.anchored = true
	}
	p.to = end + trail
}

// take takes in what a piece says, and counts its tokens after the lead words. Like each take below, it gives 0 for a refusal.
func (p *phrase) take(next piece) int {
	lead, tokens := p.tokens[next.start:next.at], p.tokens[next.at:]
	if n := p.takeRepeat(tokens); n > 0 {
		return n
	}
	if n := p.takeEnd(tokens); n > 0 {
		return n
	}
	if seconds, n := LeadingDuration(tokens); n > 0 {
		return p.takeLength(time.Duration(seconds)*time.Second, n, lead, tokens[n:])
	}
	if date, n := readDate(tokens, p.today); n > 0 {
		return p.takeDate(date, n, tokens[n:])
	}
	if days, weekly := daysNamed(tokens[0].Word); days != 0 {
		p.days |= days
		p.weekly = p.weekly || weekly
		p.notToday = p.notToday || nextLeads.In(lead)
		return 1
	}
	if part, named := dayParts[tokens[0].Word]; named {
		p.takeDayPart(part, next)
		return 1
	}
	return p.takeClock(next)
}

// takeRepeat takes "daily" or "every two hours". Of "every Monday" and "every morning" it leaves the second word for the next piece.
func (p *phrase) takeRepeat(tokens []Token) int {
	every, n := readPeriod(tokens)
	if n == 0 {
		return 0
	}
	if every.weekly {
		p.weekly = true
	} else {
		p.repeat = every.repeat
	}
	p.anchored = p.anchored || everyWords[tokens[0].Word]
	return n
}

func readPeriod(tokens []Token) (every period, n int) {
	first, second := word(tokens, 0), word(tokens, 1)
	if every, known := periodAdverbs[first]; known {
		return every, 1
	}
	if !everyWords[first] {
		return period{}, 0
	}
	if days, _ := daysNamed(second); days != 0 {
		return period{weekly: true}, 1
	}
	if every, known := periods[second]; known {
		return every, 2
	}
	if dayParts[second] != 0 {
		return period{repeat: Repeat{Days: everyDay}}, 1
	}
	if seconds, n := LeadingDuration(tokens[1:]); n > 0 {
		return period{repeat: Repeat{Seconds: seconds}}, 1 + n
	}
	return period{}, 0
}

// takeEnd takes "until the 3rd".
func (p *phrase) takeEnd(tokens []Token) int {
	if !beforeEnd[tokens[0].Word] {
		return 0
	}
	dateAt := articles.skip(tokens, 1)
	date, n := readDate(tokens[dateAt:], p.today)
	if n == 0 {
		return 0
	}
	p.until, p.anchored = date, true
	return dateAt + n
}

// takeLength takes a length of n tokens as a wait ("in an hour", "das minute baad"), or as how long something goes on.
func (p *phrase) takeLength(length time.Duration, n int, lead, after []Token) int {
	hence := henceWords.leading(after)
	switch {
	case hence > 0 || waitLeads.In(lead) || waitTrails.begin(after):
		p.after, p.anchored = length, true
	case spanLeads.In(lead) || spanTrails.begin(after):
		p.span = length
	default:
		return 0
	}
	return n + hence
}

// takeDate takes a date of n tokens as the day, or as the last day of a repeat ("kal tak").
func (p *phrase) takeDate(date time.Time, n int, after []Token) int {
	if p.days != 0 && afterEnd[word(after, 0)] {
		p.until = date
		return n + 1
	}
	if !p.date.IsZero() {
		return 0
	}
	p.date = date
	p.anchored = p.anchored || n == 1 // a word such as "tomorrow" can only say when
	return n
}

// takeDayPart takes "evening", which also settles the time before it unless an "and" parts them.
func (p *phrase) takeDayPart(part dayPart, next piece) {
	p.part = part
	if tonightWords[p.tokens[next.at].Word] {
		p.date, p.anchored = p.today, true
	}
	if p.HasClock() && !p.followsAnd(next) {
		last := &p.clocks[len(p.clocks)-1]
		*last = last.in(part)
	}
}

// takeClock takes a time of day. A further one must follow an "and" or a part of the day.
func (p *phrase) takeClock(next piece) int {
	c, n, marked := readClock(p.tokens[next.at:])
	if n == 0 {
		return 0
	}
	followsDayPart := dayParts[word(p.tokens, next.at-1)] != 0
	if p.HasClock() && !p.followsAnd(next) && !followsDayPart {
		return 0
	}
	if !marked && !p.placedAsTime(next.at, next.at+n) {
		return 0
	}
	p.clocks = append(p.clocks, c.in(p.part))
	p.anchored = true
	return n
}

func (p *phrase) followsAnd(next piece) bool { return andWords[word(p.tokens, next.start-1)] }

// placedAsTime reports whether a bare number's neighbours show it to be a time: "at 3 tomorrow", but not "look at 3 houses".
func (p *phrase) placedAsTime(from, to int) bool {
	led := from == 0 || !p.empty() || clockLeads[word(p.tokens, from-1)]
	if !led {
		return false
	}
	if to == len(p.tokens) || notCounted[p.tokens[to].Word] {
		return true
	}
	trial := phrase{tokens: p.tokens, today: p.today}
	return trial.take(piece{start: to, at: to}) > 0
}
