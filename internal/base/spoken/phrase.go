package spoken

import (
	"cmp"
	"slices"
	"time"
)

// phrase is a run of words that all say when: "on Friday at half past six".
type phrase struct {
	When
	from, to int
	anchored bool // its wording shows that it says when, unlike the "morning" of "my morning pills"
}

var (
	leadWords  = Words("at on in for by to this the next coming around about before after of from is iss agle agley agla")
	clockLeads = Words("at for by to around before")
	trailWords = Words("ko ke liye ka ki par pe se me mein baad sharp")
	joinWords  = Words("and aur")
	everyWords = Words("every each har")
	// afterClock are words that show the number before them to be a time and not a count.
	afterClock = Words("to that about and for please on in at so every this i we ko ke par pe ka")
	repeats    = map[string]Repeat{
		"daily": {Days: everyDay}, "everyday": {Days: everyDay}, "roz": {Days: everyDay}, "rozana": {Days: everyDay}, "roj": {Days: everyDay},
		"hourly": {Seconds: 3600}, "monthly": {Months: 1}, "yearly": {Months: 12}, "annual": {Months: 12}, "annually": {Months: 12},
	}
	periods = map[string]Repeat{
		"day": {Days: everyDay}, "din": {Days: everyDay}, "roz": {Days: everyDay}, "hour": {Seconds: 3600}, "ghante": {Seconds: 3600}, "minute": {Seconds: 60},
		"month": {Months: 1}, "mahine": {Months: 1}, "year": {Months: 12}, "saal": {Months: 12},
	}
)

// readPhrase reads the phrase that starts at a token. It is empty if none does.
func readPhrase(tokens []Token, from int, today time.Time) phrase {
	p := phrase{from: from, to: from}
	for {
		at := p.to
		if at > from && joinWords[word(tokens, at)] {
			at++
		}
		start, n := at, 0
		for ; at < len(tokens) && at <= start+3; at++ {
			if n = p.piece(tokens, start, at, today); n > 0 || !leadWords[tokens[at].Word] {
				break
			}
		}
		if n == 0 {
			return p
		}
		trail := trailWords.Leading(tokens[at+n:])
		p.anchored = p.anchored || p.to > from || from == 0 || at+n == len(tokens) || trail > 0 || (at > start && tokens[start].Word != "the")
		p.to = at + n + trail
	}
}

// piece takes in one piece of a phrase, whose lead words run from start up to at, and counts its tokens.
func (p *phrase) piece(all []Token, start, at int, today time.Time) int {
	tokens, lead := all[at:], all[start:at]
	first := tokens[0].Word
	if n := p.repetition(tokens); n > 0 {
		p.anchored = p.anchored || everyWords[first]
		return n
	}
	if first == "until" || first == "till" {
		skip := 1 + starts(tokens[1:], "the")
		if date, n := readDate(tokens[skip:], today); n > 0 {
			p.until, p.anchored = date, true
			return skip + n
		}
	}
	if seconds, n := LeadingDuration(tokens); n > 0 {
		return p.length(seconds, n, lead, tokens[n:])
	}
	if date, n := readDate(tokens, today); n > 0 {
		if word(tokens, n) == "tak" && p.days != 0 {
			p.until = date
			return n + 1
		} else if !p.date.IsZero() {
			return 0
		}
		p.date, p.anchored = date, p.anchored || n == 1
		return n
	}
	if days, n, plural := readDays(tokens); n > 0 {
		p.days, p.weekly = p.days|days, p.weekly || plural
		p.notToday = p.notToday || Words("next agle agley agla").In(lead)
		return n
	}
	if part := dayParts[first]; part != 0 {
		if p.part = part; first == "tonight" {
			p.date, p.anchored = today, true
		}
		if last := len(p.clocks) - 1; last >= 0 && !joinWords[word(all, start-1)] {
			p.clocks[last] = p.clocks[last].in(part)
		}
		return 1
	}
	c, n, marked := readClock(tokens)
	if n == 0 || (len(p.clocks) > 0 && !joinWords[word(all, start-1)] && dayParts[word(all, at-1)] == 0) {
		return 0
	}
	if !marked {
		led := at == 0 || p.to > p.from || clockLeads[word(all, at-1)]
		next := phrase{}
		if !led || (n < len(tokens) && !afterClock[tokens[n].Word] && next.piece(tokens, n, n, today) == 0) {
			return 0
		}
	}
	p.clocks, p.anchored = append(p.clocks, c.in(p.part)), true
	return n
}

func (p *phrase) repetition(tokens []Token) int {
	first, second := tokens[0].Word, word(tokens, 1)
	seconds, n := LeadingDuration(tokens[1:])
	days, _, _ := readDays(tokens[1:])
	switch {
	case repeats[first] != Repeat{}:
		p.repeat = repeats[first]
		return 1
	case first == "weekly" || (everyWords[first] && days != 0):
		p.weekly = true
		return 1
	case !everyWords[first]:
		return 0
	case second == "week" || second == "hafte":
		p.weekly = true
		return 2
	case periods[second] != Repeat{}:
		p.repeat = periods[second]
		return 2
	case dayParts[second] != 0:
		p.repeat = Repeat{Days: everyDay}
		return 1
	case n > 0:
		p.repeat = Repeat{Seconds: seconds}
		return 1 + n
	}
	return 0
}

// length takes a length of time as a wait ("in an hour", "das minute baad"), or as how long something goes on.
func (p *phrase) length(seconds, n int, lead, after []Token) int {
	d := time.Duration(seconds) * time.Second
	hence := starts(after, "from now", "later", "time")
	switch {
	case hence > 0 || Words("in after").In(lead) || starts(after, "baad", "ke baad", "me", "mein") > 0:
		p.after, p.anchored = d, true
	case Words("for").In(lead) || starts(after, "ke liye", "ka") > 0:
		p.span = d
	default:
		return 0
	}
	return n + hence
}

// FindWhen finds what a sentence says of when something is to happen, and marks the tokens that say it. Of two times,
// the one that belongs to the subject is left alone, as in "at 5, book a table for 8 pm".
func FindWhen(tokens []Token, now time.Time) (w When, used []bool) {
	now = Civil(now)
	var phrases []phrase
	for i := 0; i < len(tokens); {
		if p := readPhrase(tokens, i, now.Truncate(24*time.Hour)); p.to > i {
			phrases, i = append(phrases, p), p.to
		} else {
			i++
		}
	}
	used = make([]bool, len(tokens))
	if len(phrases) == 0 {
		return When{}, used
	}
	ofSubject := func(p phrase) bool {
		return !p.anchored || tokens[p.from].Word == "for" || tokens[p.from].Word == "about"
	}
	rank := func(p phrase) (rank int) {
		if len(p.clocks) > 0 || p.after > 0 {
			rank += 2
		}
		if !ofSubject(p) {
			rank++
		}
		return rank
	}
	main := slices.MaxFunc(phrases, func(a, b phrase) int { return cmp.Compare(rank(a), rank(b)) })
	w = main.When
	for _, p := range phrases {
		ends := (w.weekly || w.repeat != Repeat{}) && p.span >= 24*time.Hour
		if p.from == main.from || ((p.from < main.from || !ofSubject(p) || ends) && w.merge(p.When)) {
			for i := p.from; i < p.to; i++ {
				used[i] = p.anchored || p.weekly || p.repeat != Repeat{}
			}
		}
	}
	return w, used
}
