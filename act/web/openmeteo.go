package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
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
	State               string `json:"admin1"`
	Latitude, Longitude float64
}

func (t town) isIn(region string) bool {
	return region != "" && (strings.EqualFold(t.Country, region) || strings.EqualFold(t.State, region))
}

type forecast struct {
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

// find takes "Paris" or "Paris, Texas". The service knows only the name, so the rest chooses among its answers.
func (o openMeteo) find(ctx context.Context, place string) (town, error) {
	name, region, _ := strings.Cut(place, ",")
	var found struct{ Results []town }
	if err := getJSON(ctx, o.places, url.Values{"name": {name}, "count": {"10"}}, &found); err != nil {
		return town{}, err
	}
	if len(found.Results) == 0 {
		return town{}, replies.Say("weather.unknown_place").Text("place", place).Err()
	}
	for _, t := range found.Results {
		if t.isIn(strings.TrimSpace(region)) {
			return t, nil
		}
	}
	return found.Results[0], nil
}

// forecast covers now, today and tomorrow. It has a temperature for now, and may lack the rest.
func (o openMeteo) forecast(ctx context.Context, t town) (forecast, error) {
	query := url.Values{
		"latitude":      {fmt.Sprint(t.Latitude)},
		"longitude":     {fmt.Sprint(t.Longitude)},
		"timezone":      {"auto"},
		"forecast_days": {"2"},
		"current":       {"temperature_2m,weather_code"},
		"daily":         {"temperature_2m_max,temperature_2m_min,weather_code"},
	}
	var f forecast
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
		return replies.Say("weather.status").Int("status", a.status).Text("reason", reason).Err()
	}
	if json.Unmarshal(a.body, into) != nil {
		return replies.Say("weather.nonsense").Err()
	}
	return nil
}
