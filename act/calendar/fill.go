package calendar

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Nouns, Kinds, Timed, Little, Next, Everything, Lasting, From, Until slot.Words
	Adding, Listing, Removing, Untitled                                 slot.Words
}](texts, "words")

// draft is an event as far as it is known.
type draft struct {
	addParams
	now func() time.Time
}

func (d draft) command() ability.Command {
	const intent = "calendar.add"
	when, _ := spoken.ParseWhen(d.At, d.now())
	_, _, isTimed := when.Hours()
	_, _, err := schedulesOf(d.At, d.now())
	switch {
	case d.Title == "":
		return ability.AskingFor(intent, replies.Ask("what_title"), d.withTitle)
	case err != nil || (!isTimed && !when.Waits() && phrasing.Timed.In(spoken.Tokenise(d.Title).Tokens)):
		return ability.Asking(intent, replies.Ask("what_time").Text("title", d.Title), d.withTime)
	}
	c := ability.Calling(intent, "add_event", d.addParams)
	c.Follow = func(s ability.Sequel) (ability.Command, bool) {
		return ability.Calling("calendar.remove", "undo", act.None{}), s.Kind == ability.Withdraw
	}
	return c
}

func (d draft) withTitle(text string) ability.Command {
	d.Title = text
	return d.command()
}

func (d draft) withTime(text string) (ability.Command, bool) {
	r := ability.Answer(text, d.now)
	when, words := r.TakeWhen()
	if earlier, _ := spoken.ParseWhen(d.At, d.now()); when.Dated() || earlier.Impossible(d.now()) {
		d.At = ""
	}
	d.At = strings.TrimSpace(d.At + " " + words)
	return d.command(), words != "" && r.Unaccounted() == nil
}

// leaveOut closes the request up over some words, so that those around them read as one time.
func leaveOut(r *ability.Request, from, to int) {
	start, end := r.Tokens[from].Start, r.Tokens[to-1].End
	r.Text = r.Text[:start] + strings.Repeat(" ", end-start) + r.Text[end:]
	r.Tokens, r.Words = slices.Concat(r.Tokens[:from], r.Tokens[to:]), slices.Concat(r.Words[:from], r.Words[to:])
}

// takeLength takes "for an hour", or the end of "from 3 to 4".
func takeLength(r *ability.Request) (minutes int) {
	const longestClock = 3
	for i, t := range r.Tokens {
		seconds, n := spoken.LeadingDuration(r.Tokens[i+1:])
		if phrasing.Lasting.Has(t.Word) && n > 0 && seconds >= 60 && seconds < 24*3600 {
			leaveOut(r, i, i+1+n)
			return seconds / 60
		}
		for until := i + 2; phrasing.From.Has(t.Word) && until <= min(i+1+longestClock, len(r.Tokens)-2); until++ {
			for end := min(len(r.Tokens), until+1+longestClock); end > until+1 && phrasing.Until.Has(r.Tokens[until].Word); end-- {
				if minutes := takeRange(r, i, until, end); minutes > 0 {
					return minutes
				}
			}
		}
	}
	return 0
}

// takeRange leaves "from 3 to 4 pm" as "at 3 pm".
func takeRange(r *ability.Request, from, until, end int) (minutes int) {
	const halfDay = 12 * 60
	clock := func(from, to int) (minute int, isClock bool) {
		when, isWhole := spoken.ParseWhen("tomorrow at "+r.Text[r.Tokens[from].Start:r.Tokens[to-1].End], r.Now())
		at := append(when.Schedules(r.Now()), spoken.Schedule{})[0].At
		namesDay := slices.Contains(spoken.SortsOf(r.Tokens[from:to]), spoken.NamedDay)
		return (at.Hour()*60 + at.Minute()) % halfDay, isWhole && when.HasClock() && !namesDay
	}
	first, isStart := clock(from+1, until)
	last, isEnd := clock(until+1, end)
	if !isStart || !isEnd {
		return 0
	}
	if sorts := spoken.SortsOf(r.Tokens); sorts[end-1] == spoken.HalfOfDay && sorts[until-1] != spoken.HalfOfDay && first < last {
		end--
	}
	leaveOut(r, until, end)
	t := &r.Tokens[from]
	r.Text, t.Word = r.Text[:t.Start]+fmt.Sprintf("%-*s", t.End-t.Start, "at")+r.Text[t.End:], "at"
	return (last-first+halfDay-1)%halfDay + 1
}

func fillAdd(r *ability.Request) (ability.Command, bool) {
	d := draft{now: r.Now, addParams: addParams{Minutes: takeLength(r)}}
	_, used := spoken.FindWhen(r.Left(), r.Now())
	if !slices.Contains(used, true) {
		_, used = spoken.ReadWhen(r.Left(), r.Now())
	}
	d.At = strings.Join(strings.Fields(spoken.WithoutPossessives(r.TakeMarked(used))), " ")
	r.TakeWords(phrasing.Nouns)
	runs := r.TakeRuns(phrasing.Adding)
	title := ability.Joined(runs)
	if tokens := spoken.Tokenise(title).Tokens; phrasing.Untitled.Leading(tokens) < len(tokens) {
		d.Title = strings.TrimSuffix(act.Sentence(title), ".")
	}
	isTimeLeft := slices.ContainsFunc(runs, func(run ability.Run) bool {
		return slices.Contains(spoken.MarkTimeWords(r.Tokens[run.From:run.To], r.Now()), true)
	})
	return d.command(), len(runs) <= 2 && !r.IsHedged(runs) && !isTimeLeft
}

// takeWhich reads which events are meant.
func takeWhich(r *ability.Request, framing slot.Words) (w which, ok bool) {
	_, w.When = r.TakeWhen()
	w.When = spoken.WithoutPossessives(w.When)
	if r.TakeWords(phrasing.Next) != "" && w.When == "" {
		w.When = next
	}
	r.TakeWords(phrasing.Nouns)
	runs := r.TakeRuns(framing)
	if w.Title = ability.Joined(runs); !isTelling(w.Title) {
		w.Title = ""
	}
	const longestTitle = 6
	_, err := spansOf(w.When, r.Now())
	isWhen := err == nil || w.When == "" || w.When == next
	return w, isWhen && len(runs) <= 2 && !r.IsHedged(runs) && len(stems(w.Title)) <= longestTitle
}

func fillList(r *ability.Request) (ability.Command, bool) {
	w, ok := takeWhich(r, phrasing.Listing)
	return w.listing(r.Now), ok
}

func (w which) listing(now func() time.Time) ability.Command {
	c := ability.Calling("calendar.list", "list_events", w)
	c.Follow = func(s ability.Sequel) (ability.Command, bool) { // "and on Friday?"
		other := w
		other.When = strings.TrimRight(s.Text, "?.! ")
		_, err := spansOf(other.When, now())
		return other.listing(now), err == nil
	}
	return c
}

func fillRemove(r *ability.Request) (ability.Command, bool) {
	saysAll, namesOne := phrasing.Everything.In(r.Tokens), phrasing.Kinds.In(r.Tokens)
	w, ok := takeWhich(r, phrasing.Removing)
	if saysAll || (!namesOne && w.Title == "" && w.When != next) { // "clear my calendar"
		w.Title = strings.TrimSpace("all " + w.Title)
	}
	return ability.Calling("calendar.remove", "remove_event", w), ok
}
