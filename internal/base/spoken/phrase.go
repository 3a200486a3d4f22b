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

// piece is a place in the sentence at which a piece may begin.
type piece struct {
	start, at    int     // its lead words run from start up to at
	lead, tokens []Token // those words, and all that follows them
}

// readPhrase reads the phrase that starts at a token. It is empty if none does.
func readPhrase(tokens []Token, from int, today time.Time) phrase {
	p := phrase{tokens: tokens, today: today, from: from, to: from}
	for p.extend() {
	}
	return p
}

// extend takes in the next piece with the little words around it, and reports whether there was one.
func (p *phrase) extend() bool {
	const mostLeadWords = 4
	start := p.to
	if !p.empty() {
		start = andWords.skip(p.tokens, start)
	}
	lead := start
	if start > p.to && furtherWords[word(p.tokens, start)] && clockLeads[word(p.tokens, start+1)] { // "at 4 and one for 5"
		lead++
	}
	for at := lead; at < len(p.tokens) && at <= lead+mostLeadWords; at++ {
		next := piece{start: start, at: at, lead: p.tokens[start:at], tokens: p.tokens[at:]}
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
	led := len(taken.lead) > 0 && !articles[taken.lead[0].Word]
	atEdge := p.from == 0 || end == len(p.tokens)
	if !p.empty() || atEdge || led || trail > 0 {
		p.anchored = true
	}
	p.to = end + trail
}

// take takes in what a piece says, and counts its tokens after the lead words. Like each take, it gives 0 for a refusal.
func (p *phrase) take(next piece) int {
	for _, take := range []func(piece) int{
		p.takeException, p.takeTimesAPeriod, p.takeRepeat, p.takeNth, p.takeLength, p.takeMonths, p.takeDate, p.takeStretch,
		p.takeDays, p.takeDayPart, p.takeHours, p.takeClock,
	} {
		if n := take(next); n > 0 {
			return n
		}
	}
	return 0
}

// takeLength takes a length as a wait ("in an hour", "das minute baad"), or as how long something goes on.
func (p *phrase) takeLength(next piece) int {
	seconds, n := LeadingDuration(next.tokens)
	if unit, _ := unitSeconds.of(next.tokens[0]); n == 0 && unit == hourSeconds && nextLeads.In(next.lead) { // "for the next hour"
		seconds, n = hourSeconds, 1
	}
	if _, asClock, _ := readClock(next.tokens); n == 0 || asClock > n {
		return 0
	}
	length, after := time.Duration(seconds)*time.Second, next.tokens[n:]
	switch {
	case agoWords.begin(after):
		p.after, p.anchored = -length, true
		return n + agoWords.leading(after)
	case earlyWords.begin(after):
		p.early, p.anchored = length, true
		return n + earlyWords.leading(after)
	case nextLeads.In(next.lead) && !waitTrails.begin(after):
		p.span = length
	case next.waits(after) || (length >= oneDay && startLeads[word(after, 0)]): // "a week from Friday"
		p.after, p.anchored = length, true
	case spanLeads.In(next.lead) || spanTrails.begin(after):
		p.span = length
	default:
		return 0
	}
	return n + henceWords.leading(after)
}

// waits reports whether the words around a length make it a wait.
func (next piece) waits(after []Token) bool {
	return henceWords.begin(after) || waitLeads.In(next.lead) || waitTrails.begin(after)
}

// takeDayPart takes "evening", which also settles the time before it unless an "and" parts them.
func (p *phrase) takeDayPart(next piece) int {
	part, named := dayParts[next.tokens[0].Word]
	if !named {
		return 0
	}
	if p.part != 0 && p.part != part && !p.HasClock() { // "morning and evening"
		p.clocks, p.guessed = []clock{exactly(int(p.part) * 60), exactly(int(part) * 60)}, true
	}
	p.part = part
	if tonightWords[next.tokens[0].Word] || (thisLeads.In(next.lead) && !p.dated()) {
		p.date, p.anchored = p.today, true
	}
	if repeatedParts[next.tokens[0].Word] {
		p.habit = true
	}
	if p.HasClock() && !p.followsAnd(next) {
		last := &p.clocks[len(p.clocks)-1]
		*last = last.in(part)
	}
	return 1
}

// takeHours takes "from 9 to 5" or "9 se 5 baje tak".
func (p *phrase) takeHours(next piece) int {
	from, to, n := readClockRange(next.tokens)
	if n == 0 || (!startLeads.In(next.lead) && !betweenLeads.In(next.lead) && !endTrails[word(next.tokens, n)]) {
		return 0
	}
	p.hours, p.anchored = [2]clock{from, to}, true
	return n
}

// takeClock takes a time of day. A further one must follow an "and", a comma or a part of the day.
func (p *phrase) takeClock(next piece) int {
	c, n, marked := readClock(next.tokens)
	if n == 0 || (!marked && !p.placedAsTime(next.at, next.at+n)) {
		return 0
	}
	followsDayPart := dayParts[word(p.tokens, next.at-1)] != 0
	switch {
	case endLeads.In(next.lead):
		p.untilClock = []clock{c}
	case p.HasClock() && !p.followsAnd(next) && !followsDayPart && p.tokens[next.start].Mark != ",":
		return 0
	case p.guessed:
		p.clocks, p.guessed = []clock{c}, true
	default:
		p.clocks = append(p.clocks, c.in(p.part))
	}
	p.anchored = true
	return n
}

func (p *phrase) followsAnd(next piece) bool { return andWords[word(p.tokens, next.start-1)] }

// placedAsTime reports whether a bare number's neighbours show it to be a time: "at 3 tomorrow", but not "look at 3 houses".
func (p *phrase) placedAsTime(from, to int) bool {
	before := word(p.tokens, from-1)
	isListed := andWords[word(p.tokens, to)] && hourWords.begin(p.tokens[min(to+2, len(p.tokens)):]) // "8 aur 9 baje"
	if from > 0 && p.empty() && !clockLeads[before] && !endLeads[before] && !isListed {
		return false
	}
	if to == len(p.tokens) || notCounted[p.tokens[to].Word] || p.tokens[to].Mark == "," {
		return true
	}
	trial := phrase{tokens: p.tokens[to:], today: p.today}
	return trial.extend()
}
