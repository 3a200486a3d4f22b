package web

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/wall"
)

type weatherParams struct {
	About string `json:"about,omitempty" enum:"rain,snow,wind,humidity,coat,sunrise,sunset"`
	Day   string `json:"day,omitempty" enum:"today,tomorrow"`
	Home  string `json:"home,omitempty" max:"100"` // the user's answer to where they live
	Place string `json:"place,omitempty" max:"100"`
	Unit  string `json:"unit,omitempty" enum:"celsius,fahrenheit"`
	When  string `json:"when,omitempty" max:"100"` // any other days or hours, in words
}

const fahrenheit = "fahrenheit"

func (w *Web) weather() act.Tool {
	return act.New(act.Spec[weatherParams]{
		Name: "get_weather", Description: "the weather now and in the next two weeks", Risk: act.Medium,
		Traits: act.Traits{Reads: true, Outside: true, Answers: true, Subtle: []string{"day", "home"}},
		Plan:   w.planWeather,
	})
}

func (w *Web) planWeather(_ context.Context, caller *act.Caller, p weatherParams) (act.Plan, error) {
	settings := w.Settings()
	place := cmp.Or(strings.TrimSpace(p.Place), settings.Place, p.Home)
	if place == "" {
		return act.Plan{}, act.Lacking(replies.Ask("weather.no_place"), "home")
	}
	if when, whole := spoken.ParseWhen(p.When, wall.Now()); p.When != "" && (!whole || when.Impossible(wall.Now())) {
		return act.Plan{}, replies.Say("weather.no_day").Text("when", p.When).Err()
	}
	service := newOpenMeteo(settings.WeatherURL)
	return act.Plan{
		Ask:      replies.Ask("weather.ask").Text("place", place),
		Harmless: caller.Said(p.Place + " " + p.Home),
		Run: func(ctx context.Context) (act.Result, error) {
			town, err := service.find(ctx, place)
			if err != nil {
				return act.Result{}, err
			}
			if place == p.Home && !caller.Model && w.KeepPlace != nil {
				err = w.KeepPlace(place)
			}
			forecast, fault := service.forecast(ctx, town, p)
			if err = cmp.Or(fault, err); err != nil {
				return act.Result{}, err
			}
			if p.About == sunrise || p.About == sunset {
				return forecast.sun(town, p, wall.Now())
			}
			if p.When != "" {
				return forecast.reportOn(town, p, wall.Now())
			}
			return forecast.report(town, p), nil
		},
	}, nil
}

// report gives the model both days, and the user the one that was asked for.
func (f forecast) report(t town, p weatherParams) act.Result {
	scale := "C"
	if p.Unit == fahrenheit {
		scale = "F"
	}
	now := replies.Say("weather.now").
		Text("place", t.called()).Int("degrees", degrees(*f.Current.Temperature)).Text("scale", scale).With("sky", sky(f.Current.Code))
	today := lang.Join(" ", now, f.days(0, 0).outlook(replies.Say("weather.today"), p.About))
	both := lang.Join(" ", today, f.days(1, 1).outlook(replies.Say("weather.tomorrow"), p.About))
	tomorrow := f.days(1, 1).outlook(replies.Say("weather.tomorrow_in").Text("place", t.Name), p.About)

	result := act.Result{Text: both.In(lang.English), Reply: today}
	if p.Day == "tomorrow" && tomorrow != nil {
		result.Reply = tomorrow
	}
	return result
}

// mostDays are told one by one. More are summed up.
const mostDays = 3

// reportOn tells of the days and hours that were named, which are those of the town's own clock.
func (f forecast) reportOn(t town, p weatherParams, now time.Time) (act.Result, error) {
	if f.Offset != nil {
		now = now.In(time.FixedZone("", *f.Offset))
	}
	when, _ := spoken.ParseWhen(p.When, now)
	today := spoken.Civil(now).Truncate(wholeDay)
	dates := when.Dates(now)
	from, to, timed := when.Hours()
	if wait := when.Schedules(now); when.Waits() && wait != nil {
		from, to, timed = wait[0].At.Hour(), wait[0].At.Hour(), true
	}
	if dates == nil {
		dates = []time.Time{today}
	}
	ahead := func(date time.Time) int { return int(date.Sub(today) / wholeDay) }
	dates = slices.DeleteFunc(dates, func(date time.Time) bool { return ahead(date) < 0 || ahead(date) >= len(f.Daily.High) })
	if len(dates) == 0 {
		return act.Result{}, replies.Say("weather.out_of_reach").Int("days", len(f.Daily.High)).Err()
	}
	said := []lang.Phrase{replies.Say("weather.in").Text("place", t.called())}
	if len(dates) > mostDays {
		first, last := dates[0], dates[len(dates)-1]
		sentence := replies.Say("weather.between").With("first", lang.Day(first)).With("last", lang.Day(last))
		said = append(said, f.days(ahead(first), ahead(last)).outlook(sentence, p.About), f.wetDays(dates, ahead))
		return act.Result{Reply: lang.Join(" ", said...)}, nil
	}
	for _, date := range dates {
		sentence, c := replies.Say("weather.on_day"), f.days(ahead(date), ahead(date))
		if hours := f.hours(ahead(date), from, to); timed && hours.high != nil {
			start, end := date.Add(time.Duration(from)*time.Hour), date.Add(time.Duration(to+1)*time.Hour)
			sentence, c = replies.Say("weather.in_hours").With("from", lang.Clock(start)).With("to", lang.Clock(end)), hours
		}
		said = append(said, c.outlook(sentence.With("weekday", lang.Weekday(date.Weekday())).With("day", lang.Day(date)), p.About))
	}
	return act.Result{Reply: lang.Join(" ", said...)}, nil
}

const wholeDay = 24 * time.Hour

// wetDays names those of the days on which anything falls.
func (f forecast) wetDays(dates []time.Time, ahead func(time.Time) int) lang.Phrase {
	var names []lang.Phrase
	for _, date := range dates {
		if c := f.days(ahead(date), ahead(date)); c.code != nil && *c.code >= firstWet {
			names = append(names, lang.Join(" ", lang.Weekday(date.Weekday()), lang.Day(date)))
		}
	}
	if names == nil {
		return replies.Say("weather.dry")
	}
	return replies.Say("weather.wet").With("days", lang.Some(names, mostDays))
}

const sunrise, sunset = "sunrise", "sunset"

// sun tells when it rises or sets, by the town's own clock.
func (f forecast) sun(t town, p weatherParams, now time.Time) (act.Result, error) {
	if f.Offset != nil {
		now = now.In(time.FixedZone("", *f.Offset))
	}
	today := spoken.Civil(now).Truncate(wholeDay)
	when, _ := spoken.ParseWhen(cmp.Or(p.When, p.Day), now)
	ahead, times := int(append(when.Dates(now), today)[0].Sub(today)/wholeDay), f.Daily.Sunset
	if p.About == sunrise {
		times = f.Daily.Sunrise
	}
	if ahead < 0 || ahead >= len(times) {
		return act.Result{}, replies.Say("weather.out_of_reach").Int("days", len(times)).Err()
	}
	at, err := time.Parse("2006-01-02T15:04", times[ahead])
	if err != nil {
		return act.Result{}, replies.Say("weather.nonsense").Err()
	}
	reply := replies.Say("sun."+p.About).Text("place", t.called()).With("time", lang.Clock(at)).With("weekday", lang.Weekday(at.Weekday()))
	return act.Result{Reply: reply}, nil
}
