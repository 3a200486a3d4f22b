package web

import (
	"math"

	"jarvis/internal/base/lang"
)

// conditions sum up some days or hours. What the service has not told is nil.
type conditions struct {
	code, high, low, chance, snow, wind, humidity *float64
	inFahrenheit                                  bool
}

// over folds the values from one place to another, both included.
func over(values []*float64, from, to int, fold func(a, b float64) float64) (result *float64) {
	for _, value := range values[min(from, len(values)):min(to+1, len(values))] {
		switch {
		case value == nil:
		case result == nil:
			result = value
		default:
			result = new(fold(*result, *value))
		}
	}
	return result
}

func sum(a, b float64) float64 { return a + b }

// days counts from today.
func (f forecast) days(from, to int) conditions {
	d := f.Daily
	c := f.hours(from, 0, (to-from)*24+23)
	c.code, c.high, c.low = over(d.Code, from, to, math.Max), over(d.High, from, to, math.Max), over(d.Low, from, to, math.Min)
	return c
}

func (f forecast) hours(day, from, to int) conditions {
	c := f.Hourly.over(day*24+from, day*24+to)
	c.inFahrenheit = f.inFahrenheit
	return c
}

// coat says what to wear, by the coldest and the wettest that it gets.
func (c conditions) coat() lang.Phrase {
	const cold, cool = 10, 17 // °C
	if c.low == nil {
		return nil
	}
	low := *c.low
	if c.inFahrenheit {
		low = (low - 32) / 1.8
	}
	switch {
	case low < cold:
		return replies.Say("coat.warm")
	case c.code != nil && *c.code >= firstWet:
		return replies.Say("coat.rain")
	case low < cool:
		return replies.Say("coat.light")
	}
	return replies.Say("coat.none")
}

func (h hourly) over(from, to int) conditions {
	return conditions{
		code: over(h.Code, from, to, math.Max), chance: over(h.Chance, from, to, math.Max), snow: over(h.Snow, from, to, sum),
		high: over(h.Temperature, from, to, math.Max), low: over(h.Temperature, from, to, math.Min),
		wind: over(h.Wind, from, to, math.Max), humidity: over(h.Humidity, from, to, math.Max),
	}
}

// outlook completes a sentence with what is known, and first with what was asked about. It is nil if nothing is known.
func (c conditions) outlook(sentence *lang.Message, about string) lang.Phrase {
	var parts []lang.Phrase
	if asked := map[string]*float64{"rain": c.chance, "snow": c.snow, "wind": c.wind, "humidity": c.humidity}[about]; asked != nil {
		parts = append(parts, replies.Say("about."+about).Int("amount", degrees(*asked)))
	}
	if c.code != nil {
		parts = append(parts, sky(int(*c.code)))
	}
	switch {
	case c.high != nil && c.low != nil && degrees(*c.high) == degrees(*c.low):
		parts = append(parts, replies.Say("weather.degrees").Int("degrees", degrees(*c.high)))
	case c.high != nil:
		parts = append(parts, replies.Say("weather.high").Int("degrees", degrees(*c.high)))
		fallthrough
	default:
		if c.low != nil {
			parts = append(parts, replies.Say("weather.low").Int("degrees", degrees(*c.low)))
		}
	}
	if parts == nil {
		return nil
	}
	if about == "coat" {
		return lang.Join(" ", sentence.With("outlook", lang.And(parts...)), c.coat())
	}
	return sentence.With("outlook", lang.And(parts...))
}

// firstWet is the first of the codes for what falls from the sky.
const firstWet = 51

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
