package web

import (
	"slices"
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Sun, Rising         slot.Words
	Here, Degrees       slot.Words
	BeforePlace         slot.Words `toml:"before_place"`
	AfterPlace          slot.Words `toml:"after_place"`
	Celsius, Fahrenheit slot.Words
	About               struct{ Rain, Snow, Wind, Humidity, Coat, Sunrise, Sunset slot.Words }
}](texts, "words")

func fillWeather(r *ability.Request) (ability.Command, bool) { return weatherParams{}.fill(r) }

// fill keeps what the sentence does not say anew.
func (p weatherParams) fill(r *ability.Request) (ability.Command, bool) {
	for i, t := range r.Tokens { // "will it be over 90 degrees"
		isDegrees := phrasing.Degrees.In(r.Tokens[max(0, i-1):min(i+2, len(r.Tokens))])
		r.Words[i].Taken = r.Words[i].Taken || (slot.IsCount(t) && isDegrees)
	}
	if r.TakeWords(phrasing.Celsius) != "" {
		p.Unit = ""
	}
	if r.TakeWords(phrasing.Fahrenheit) != "" {
		p.Unit = fahrenheit
	}
	for _, about := range []struct {
		name  string
		words slot.Words
	}{
		{"humidity", phrasing.About.Humidity}, {"wind", phrasing.About.Wind}, {"rain", phrasing.About.Rain}, {"snow", phrasing.About.Snow},
		{"coat", phrasing.About.Coat}, {sunrise, phrasing.About.Sunrise}, {sunset, phrasing.About.Sunset},
	} {
		if r.TakeWords(about.words) != "" {
			p.About = about.name
		}
	}
	if i := phrasing.Sun.Index(r.Tokens); i >= 0 && r.ID == "weather.sun" && p.About == "" {
		p.About = sunset
		if phrasing.Rising.In(r.Tokens[i:]) {
			p.About = sunrise
		}
	}
	if !p.takeWhen(r) {
		return ability.Command{}, false
	}
	r.TakeWords(phrasing.Here)
	if place := takePlace(r); place != "" {
		p.Place = strings.ToLower(place)
	}
	for i, w := range r.Words { // the forecast answers "do I need a coat" as well
		r.Words[i].Taken = w.Taken || w.Role == ability.Aspect
	}
	c := ability.Calling("weather.get", "get_weather", p)
	c.Follow = p.follow(r.Now)
	return c, true
}

// takeWhen fails for a day that has gone.
func (p *weatherParams) takeWhen(r *ability.Request) bool {
	when, words := r.TakeWhen()
	if seconds, isLength := spoken.FindDuration(spoken.Joined(r.Left())); words == "" && isLength && seconds >= 2*24*3600 {
		r.TakeAll(slot.Duration) // "the five day forecast"
		words = "for " + spoken.Length(time.Duration(seconds)*time.Second)
		when, _ = spoken.ParseWhen(words, r.Now())
	}
	if words == "" {
		return true
	}
	today, dates := spoken.Civil(r.Now()).Truncate(wholeDay), when.Dates(r.Now())
	_, _, timed := when.Hours()
	p.Day, p.When = "", words
	switch isADay := len(dates) == 1 && !timed && !when.Waits(); {
	case dates == nil && !timed, isADay && dates[0].Equal(today):
		p.When = ""
	case isADay && dates[0].Equal(today.Add(wholeDay)):
		p.Day, p.When = "tomorrow", ""
	}
	return !when.Impossible(r.Now()) && (dates == nil || !dates[len(dates)-1].Before(today))
}

// takePlace takes a known name, or else the words that the tagger has found, or those that stand where a place does.
// The rest of the name goes with them.
func takePlace(r *ability.Request) string {
	isNew := func(i int) bool {
		w := r.Words[i]
		return !w.Taken && !w.Weighty && (w.Role == ability.Place || (!w.Idle && w.Role == ability.NoRole))
	}
	from, to := r.FindKnownPlace()
	if to == 0 {
		from, to = r.Find(ability.Place)
	}
	for from < to && r.Words[from].Idle && (!slot.FitsAName(r.Tokens[from]) || to-from == 1) { // "my", of "my area"
		from++
	}
	if from == to {
		to = 0
	}
	for i := 0; i < len(r.Words) && to == 0; i++ {
		isPlaced := phrasing.BeforePlace.In(r.Tokens[max(0, i-1):i]) || phrasing.AfterPlace.In(r.Tokens[i+1:min(i+2, len(r.Tokens))])
		if isNew(i) && isPlaced {
			from, to = i, i+1
		}
	}
	if to == 0 {
		return ""
	}
	for from > 0 && isNew(from-1) {
		from--
	}
	for to < len(r.Words) && isNew(to) {
		to++
	}
	const longest = 5
	place := r.Text[r.Tokens[from].Start:r.Tokens[to-1].End]
	if to-from > longest || spoken.Joiner.MatchString(place) || slices.ContainsFunc(r.Words[from:to], isTaken) {
		return ""
	}
	r.Take(from, to)
	return spoken.WithoutPossessives(place)
}

func isTaken(w ability.Word) bool { return w.Taken }

// follow takes "and tomorrow?", "what about Paris" and "in Fahrenheit".
func (p weatherParams) follow(now func() time.Time) func(ability.Sequel) (ability.Command, bool) {
	return func(s ability.Sequel) (ability.Command, bool) {
		r := ability.Answer(s.Text, now)
		for i, t := range r.Tokens {
			r.Words[i].Idle = r.Words[i].Idle || phrasing.BeforePlace.Has(t.Word) || phrasing.AfterPlace.Has(t.Word)
			r.Words[i].Weighty = !r.Words[i].Idle && (!slot.FitsAName(t) || slot.IsCount(t))
			if !r.Words[i].Idle && !r.Words[i].Weighty {
				r.Words[i].Role = ability.Place
			}
		}
		c, ok := p.fill(r)
		return c, ok && r.Unaccounted() == nil && slices.ContainsFunc(r.Words, isTaken)
	}
}
