package web

import (
	"cmp"
	"context"
	"math"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

type weatherParams struct {
	Place string `json:"place,omitempty" max:"100"`
	Day   string `json:"day,omitempty" enum:"today,tomorrow"`
}

func (w *Web) weather() act.Tool {
	return act.New(act.Spec[weatherParams]{
		Name: "get_weather", Description: "the weather now and tomorrow", Risk: act.Medium,
		Traits: act.Traits{Reads: true, Outside: true},
		Plan:   w.planWeather,
	})
}

func (w *Web) planWeather(_ context.Context, caller *act.Caller, p weatherParams) (act.Plan, error) {
	settings := w.Settings()
	place := cmp.Or(strings.TrimSpace(p.Place), settings.Place)
	if place == "" {
		return act.Plan{}, replies.Say("weather.no_place").Err()
	}
	service := newOpenMeteo(settings.WeatherURL)
	return act.Plan{
		Ask:      replies.Ask("weather.ask").Text("place", place),
		Harmless: caller.Said(p.Place),
		Run: func(ctx context.Context) (act.Result, error) {
			town, err := service.find(ctx, place)
			if err != nil {
				return act.Result{}, err
			}
			forecast, err := service.forecast(ctx, town)
			if err != nil {
				return act.Result{}, err
			}
			return forecast.report(town, p.Day), nil
		},
	}, nil
}

// report gives the model both days, and the user the one that was asked for.
func (f forecast) report(t town, day string) act.Result {
	now := replies.Say("weather.now").
		Text("place", strings.TrimSuffix(t.Name+", "+t.Country, ", ")).
		Int("degrees", degrees(*f.Current.Temperature)).
		With("sky", sky(f.Current.Code))
	today := lang.Join(" ", now, f.outlook(0, replies.Say("weather.today")))
	both := lang.Join(" ", today, f.outlook(1, replies.Say("weather.tomorrow")))
	tomorrow := f.outlook(1, replies.Say("weather.tomorrow_in").Text("place", t.Name))

	result := act.Result{Text: both.In(lang.English), Reply: today}
	if day == "tomorrow" && tomorrow != nil {
		result.Reply = tomorrow
	}
	return result
}

// outlook completes a sentence with what is known of a day, counted from today. It is nil if nothing is.
func (f forecast) outlook(day int, sentence *lang.Message) lang.Phrase {
	var parts []lang.Phrase
	if day < len(f.Daily.Code) {
		parts = append(parts, sky(f.Daily.Code[day]))
	}
	if day < len(f.Daily.High) {
		parts = append(parts, replies.Say("weather.high").Int("degrees", degrees(f.Daily.High[day])))
	}
	if day < len(f.Daily.Low) {
		parts = append(parts, replies.Say("weather.low").Int("degrees", degrees(f.Daily.Low[day])))
	}
	if parts == nil {
		return nil
	}
	return sentence.With("outlook", lang.And(parts...))
}

func degrees(celsius float64) int { return int(math.Round(celsius)) }

// skies are the ranges of the WMO's weather codes, in order.
var skies = []struct {
	upTo int
	name lang.Phrase
}{
	{upTo: 1, name: replies.Say("sky.clear")},
	{upTo: 2, name: replies.Say("sky.cloud")},
	{upTo: 3, name: replies.Say("sky.overcast")},
	{upTo: 48, name: replies.Say("sky.fog")},
	{upTo: 57, name: replies.Say("sky.drizzle")},
	{upTo: 67, name: replies.Say("sky.rain")},
	{upTo: 77, name: replies.Say("sky.snow")},
	{upTo: 82, name: replies.Say("sky.rain_showers")},
	{upTo: 86, name: replies.Say("sky.snow_showers")},
}

func sky(code int) lang.Phrase {
	for _, kind := range skies {
		if code <= kind.upTo {
			return kind.name
		}
	}
	return replies.Say("sky.thunderstorms")
}
