package web

import (
	"net/http"
	"testing"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

var (
	towns = page{body: `{"results":[
		{"name":"QUERY","country":"France"},
		{"name":"QUERY","country":"United States","admin1":"Texas"}]}`}
	weatherPages = map[string]page{
		"GET /v1/search": towns,
		"GET /v1/forecast": {body: `{
			"current":{"temperature_2m":-0.2,"weather_code":61},
			"daily":{"temperature_2m_max":[3.6,8],"temperature_2m_min":[-2.5,1],"weather_code":[71,95]}}`},
		"GET /sparse/v1/search":   towns,
		"GET /sparse/v1/forecast": {body: `{"current":{"temperature_2m":30},"daily":{"temperature_2m_max":[33]}}`},
		"GET /empty/v1/search":    towns,
		"GET /empty/v1/forecast":  {body: `{}`},
		"GET /unknown/v1/search":  {body: `{"generationtime_ms":1}`},
		"GET /garbled/v1/search":  {body: `<html>`},
		"GET /bad/v1/search":      {status: http.StatusBadRequest, body: `{"error":true,"reason":"Bad count"}`},
	}
)

func TestTheModelGetsBothDaysAndTheUserTheOneAskedFor(t *testing.T) {
	t.Parallel()
	s := serve(t, weatherPages)
	const (
		today    = "In Paris, France it's 0°C, with rain. Today, snow, a high of 4 and a low of -3."
		tomorrow = "Tomorrow, thunderstorms, a high of 8 and a low of 1."
	)
	s.Call("get_weather", "place", "Paris").Gives(today+" "+tomorrow).IsOutside(true).Says(today,
		"Paris, France mein abhi 0°C hai, baarish ke saath. Aaj barfbaari, zyada se zyada 4 degree aur kam se kam -3 degree.")
	s.Call("get_weather", "place", "Paris", "day", "tomorrow").Gives(today+" "+tomorrow).Says("In Paris: "+tomorrow,
		"Paris mein kal aandhi-toofan, zyada se zyada 8 degree aur kam se kam 1 degree.")
}

func TestWhatTheForecastLacksIsLeftOut(t *testing.T) {
	t.Parallel()
	s := serve(t, weatherPages)
	s.settings.WeatherURL = s.URL + "/sparse/v1/forecast/"
	const all = "In Nice, France it's 30°C, with clear skies. Today, a high of 33."
	s.Call("get_weather", "place", "Nice", "day", "tomorrow").Gives(all).
		Says(all, "Nice, France mein abhi 30°C hai, saaf aasmaan ke saath. Aaj zyada se zyada 33 degree.")
}

func TestThePlaceIsChosenByItsRegionOrTakenFromTheSettings(t *testing.T) {
	t.Parallel()
	s := serve(t, weatherPages)
	s.Call("get_weather", "place", "Paris, texas").Succeeds("In Paris, Texas")
	s.Call("get_weather", "place", "Paris, united states").Succeeds("In Paris, United States")
	s.Call("get_weather", "place", "Paris, Mars").Succeeds("In Paris, France")
	s.Call("get_weather").Fails("Which town")

	s.settings.Place = "Lyon"
	s.Caller = act.Caller{Model: true, Tainted: true, Words: "how is the weather"}
	s.Call("get_weather").Succeeds("In Lyon")
	s.Call("get_weather", "place", "Secret").IsDeclined().Asks("Look up the weather in Secret?", "Secret ka mausam dekhoon?")
}

func TestAWeatherServiceThatCannotHelpIsExplained(t *testing.T) {
	t.Parallel()
	s := serve(t, weatherPages)
	reasons := map[string]string{
		"/unknown": "no place called Atlantis",
		"/bad":     "400: Bad count",
		"/missing": "404: Not Found",
		"/garbled": "makes no sense",
		"/empty":   "holds no temperature",
	}
	for path, reason := range reasons {
		s.settings.WeatherURL = s.URL + path
		s.Call("get_weather", "place", "Atlantis").Fails(reason)
	}
}

func TestOtherDaysAndHoursAreToldWithWhatWasAskedAbout(t *testing.T) {
	t.Parallel()
	var f forecast
	for day := range 16 {
		f.Daily.High, f.Daily.Low = append(f.Daily.High, new(10+float64(day))), append(f.Daily.Low, new(float64(day)))
		f.Daily.Code = append(f.Daily.Code, new(map[int]float64{4: 61}[day]))
		for hour := range 24 {
			f.Hourly.Temperature, f.Hourly.Chance = append(f.Hourly.Temperature, new(float64(hour))), append(f.Hourly.Chance, new(float64(day*5)))
		}
	}
	f.Offset = new(13 * 3600) // it is Saturday there already
	friday := time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	for p, want := range map[weatherParams]string{
		{When: "Monday", About: "rain"}: "In Apia: On Monday, December 28, a 10% chance of rain, clear skies, a high of 12 and a low of 2.",
		{When: "Sunday evening"}:        "In Apia: On Sunday from 5:00 PM to 10:00 PM, a high of 21 and a low of 17.",
		{When: "agle hafte"}: "In Apia: From December 28 to January 3, at worst rain, a high of 18 and a low of 2. " +
			"It is wet on Wednesday December 30.",
		{When: "in 3 months"}: "the forecast covers only the 16 days from today",
	} {
		result, err := f.reportOn(town{Name: "Apia"}, p, friday)
		if (err != nil && err.Error() != want) || (err == nil && result.Reply.In(nil) != want) {
			t.Errorf("%+v: %v, %v", p, lang.Join("", result.Reply).In(nil), err)
		}
	}
}
