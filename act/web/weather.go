package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"jarvis/act"
)

type weatherParams struct {
	Place string `json:"place,omitempty" max:"100"`
	Day   string `json:"day,omitempty" enum:"today,tomorrow"`
}

func (w *Web) weather() act.Tool {
	return act.New(act.Spec[weatherParams]{
		Name: "get_weather", Description: "the weather now and tomorrow", Risk: act.Medium,
		Traits: act.Traits{Reads: true},
		Plan: func(_ context.Context, caller *act.Caller, p weatherParams) (act.Plan, error) {
			settings := w.Settings()
			place := cmp.Or(strings.TrimSpace(p.Place), settings.Place)
			if place == "" {
				return act.Plan{}, errors.New("name a place for the weather, or set your own as [web] place in the settings")
			}
			return act.Plan{Summary: fmt.Sprintf("Look up the weather in %s?", place), Harmless: caller.Said(p.Place), Run: func(ctx context.Context) (act.Result, error) {
				service := openMeteo{strings.TrimSuffix(strings.TrimRight(settings.WeatherURL, "/"), "/v1/forecast")}
				town, err := service.find(ctx, place)
				if err != nil {
					return act.Result{}, err
				}
				today, tomorrow, err := service.forecast(ctx, town)
				if err != nil {
					return act.Result{}, err
				}
				result := act.Result{Text: strings.TrimSpace(today + " " + tomorrow), Say: today, Outside: true}
				if p.Day == "tomorrow" && tomorrow != "" {
					result.Say = "In " + town.Name + ": " + tomorrow
				}
				return result, nil
			}}, nil
		},
	})
}

// openMeteo is the public service, or one server that stands in for both of its hosts.
type openMeteo struct{ server string }

type town struct {
	Name, Country, Admin1 string
	Latitude, Longitude   float64
}

func getJSON[T any](ctx context.Context, address string, query url.Values, into *T) error {
	a, err := ask(ctx, http.DefaultClient, address+"?"+query.Encode(), nil)
	if err != nil {
		return err
	}
	if a.status != http.StatusOK {
		var fault struct{ Reason string }
		_ = json.Unmarshal(a.body, &fault) // the status stands in for a missing reason
		return fmt.Errorf("the weather service answered %d: %.200s", a.status, cmp.Or(fault.Reason, http.StatusText(a.status)))
	}
	if json.Unmarshal(a.body, into) != nil {
		return errors.New("the weather service's answer makes no sense")
	}
	return nil
}

// find takes "Paris" or "Paris, Texas". The service knows only the name, so the rest chooses among its answers.
func (o openMeteo) find(ctx context.Context, place string) (town, error) {
	name, region, _ := strings.Cut(place, ",")
	var found struct{ Results []town }
	if err := getJSON(ctx, cmp.Or(o.server, "https://geocoding-api.open-meteo.com")+"/v1/search", url.Values{"name": {name}, "count": {"10"}}, &found); err != nil {
		return town{}, err
	}
	if len(found.Results) == 0 {
		return town{}, fmt.Errorf("the weather service knows no place called %s", place)
	}
	region = strings.TrimSpace(region)
	return found.Results[max(0, slices.IndexFunc(found.Results, func(t town) bool {
		return region != "" && (strings.EqualFold(t.Country, region) || strings.EqualFold(t.Admin1, region))
	}))], nil
}

func (o openMeteo) forecast(ctx context.Context, t town) (today, tomorrow string, err error) {
	var f struct {
		Current struct {
			Temperature *float64 `json:"temperature_2m"`
			Code        int      `json:"weather_code"`
		}
		Daily struct {
			High []float64 `json:"temperature_2m_max"`
			Low  []float64 `json:"temperature_2m_min"`
			Code []int     `json:"weather_code"`
		}
	}
	err = getJSON(ctx, cmp.Or(o.server, "https://api.open-meteo.com")+"/v1/forecast", url.Values{
		"latitude": {fmt.Sprint(t.Latitude)}, "longitude": {fmt.Sprint(t.Longitude)}, "timezone": {"auto"}, "forecast_days": {"2"},
		"current": {"temperature_2m,weather_code"}, "daily": {"temperature_2m_max,temperature_2m_min,weather_code"},
	}, &f)
	if err != nil {
		return "", "", err
	} else if f.Current.Temperature == nil {
		return "", "", errors.New("the weather service's answer holds no temperature")
	}
	day := func(name string, i int) string {
		var parts []string
		if i < len(f.Daily.Code) {
			parts = append(parts, sky(f.Daily.Code[i]))
		}
		if i < len(f.Daily.High) {
			parts = append(parts, "a high of "+degrees(f.Daily.High[i]))
		}
		if i < len(f.Daily.Low) {
			parts = append(parts, "a low of "+degrees(f.Daily.Low[i]))
		}
		if parts == nil {
			return ""
		}
		return name + ", " + act.List(parts, "and") + "."
	}
	now := fmt.Sprintf("In %s it's %s°C, with %s.", strings.TrimSuffix(t.Name+", "+t.Country, ", "), degrees(*f.Current.Temperature), sky(f.Current.Code))
	return strings.TrimSpace(now + " " + day("Today", 0)), day("Tomorrow", 1), nil
}

func degrees(celsius float64) string { return fmt.Sprint(int(math.Round(celsius))) }

// sky words a WMO weather code.
func sky(code int) string {
	for _, kind := range []struct {
		upTo int
		name string
	}{{1, "clear skies"}, {2, "some cloud"}, {3, "overcast skies"}, {48, "fog"}, {57, "drizzle"}, {67, "rain"}, {77, "snow"}, {82, "rain showers"}, {86, "snow showers"}} {
		if code <= kind.upTo {
			return kind.name
		}
	}
	return "thunderstorms"
}
