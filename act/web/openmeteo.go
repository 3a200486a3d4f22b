package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"jarvis/act"
)

// openMeteo is the weather service, which has one host for places and one for forecasts.
type openMeteo struct{ places, forecasts string }

// newOpenMeteo gives the public service, or one server that stands in for both of its hosts.
func newOpenMeteo(server string) openMeteo {
	server = strings.TrimSuffix(strings.TrimRight(server, "/"), "/v1/forecast")
	return openMeteo{
		places:    cmp.Or(server, "https://geocoding-api.open-meteo.com") + "/v1/search",
		forecasts: cmp.Or(server, "https://api.open-meteo.com") + "/v1/forecast",
	}
}

type town struct {
	Name, Country       string
	Code                string `json:"country_code"`
	State               string `json:"admin1"`
	Latitude, Longitude float64

	byState bool // it was asked for with its state
}

func (t town) called() string {
	if t.byState {
		return t.Name + ", " + t.State
	}
	return strings.TrimSuffix(t.Name+", "+t.Country, ", ")
}

type forecast struct {
	Offset  *int `json:"utc_offset_seconds"`
	Current struct {
		Temperature *float64 `json:"temperature_2m"`
		Code        int      `json:"weather_code"`
	}
	Daily struct {
		High []*float64 `json:"temperature_2m_max"`
		Low  []*float64 `json:"temperature_2m_min"`
		Code []*float64 `json:"weather_code"`

		Sunrise, Sunset []string
	}
	Hourly hourly

	inFahrenheit bool
}

// hourly begins at the town's last midnight.
type hourly struct {
	Temperature []*float64 `json:"temperature_2m"`
	Code        []*float64 `json:"weather_code"`
	Chance      []*float64 `json:"precipitation_probability"`
	Snow        []*float64 `json:"snowfall"`
	Wind        []*float64 `json:"wind_speed_10m"`
	Humidity    []*float64 `json:"relative_humidity_2m"`
}

// find takes "Paris", "Paris, Texas" or "Paris Texas". The service knows only the name, so the rest chooses among its answers.
func (o openMeteo) find(ctx context.Context, place string) (town, error) {
	name, region, _ := strings.Cut(place, ",")
	words := strings.Fields(name)
	const longestRegion = 2 // words
	for cut := len(words); cut > 0 && cut >= len(words)-longestRegion; cut-- {
		var found struct{ Results []town }
		query := url.Values{"name": {strings.Join(words[:cut], " ")}, "count": {"50"}}
		if err := getJSON(ctx, o.places, query, &found); err != nil {
			return town{}, err
		}
		within := cmp.Or(strings.Join(words[cut:], " "), strings.TrimSpace(region))
		for _, t := range found.Results {
			t.byState = strings.EqualFold(t.State, within)
			if within != "" && (t.byState || strings.EqualFold(t.Country, within) || strings.EqualFold(t.Code, within)) {
				return t, nil
			}
		}
		if len(found.Results) > 0 && cut == len(words) {
			return found.Results[0], nil
		}
	}
	return town{}, replies.Say("weather.unknown_place").Text("place", place).Err()
}

// forecast covers now, today and tomorrow, or all that the service has if other days are asked for. It has a temperature
// for now, and may lack the rest.
func (o openMeteo) forecast(ctx context.Context, t town, p weatherParams) (forecast, error) {
	query := url.Values{
		"latitude":      {fmt.Sprint(t.Latitude)},
		"longitude":     {fmt.Sprint(t.Longitude)},
		"timezone":      {"auto"},
		"forecast_days": {"2"},
		"current":       {"temperature_2m,weather_code"},
		"daily":         {"temperature_2m_max,temperature_2m_min,weather_code"},
	}
	if p.When != "" {
		query.Set("forecast_days", "16")
	}
	if p.When != "" || p.About != "" {
		query.Set("hourly", "temperature_2m,weather_code,precipitation_probability,snowfall,wind_speed_10m,relative_humidity_2m")
	}
	if p.About == sunrise || p.About == sunset {
		query.Set("daily", query.Get("daily")+",sunrise,sunset")
	}
	if p.Unit == fahrenheit {
		query.Set("temperature_unit", fahrenheit)
	}
	f := forecast{inFahrenheit: p.Unit == fahrenheit}
	if err := getJSON(ctx, o.forecasts, query, &f); err != nil {
		return forecast{}, err
	}
	if f.Current.Temperature == nil {
		return forecast{}, replies.Say("weather.no_temperature").Err()
	}
	return f, nil
}

func getJSON[T any](ctx context.Context, address string, query url.Values, into *T) error {
	a, err := ask(ctx, http.DefaultClient, address+"?"+query.Encode(), nil)
	if err != nil {
		return err
	}
	if a.status != http.StatusOK {
		var fault struct{ Reason string }
		_ = json.Unmarshal(a.body, &fault) // the status stands in for a missing reason
		reason := fmt.Sprintf("%.200s", cmp.Or(fault.Reason, http.StatusText(a.status)))
		return act.Quoting(replies.Say("weather.status").Int("status", a.status).Text("reason", reason).Err())
	}
	if json.Unmarshal(a.body, into) != nil {
		return replies.Say("weather.nonsense").Err()
	}
	return nil
}
