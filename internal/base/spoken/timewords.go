package spoken

import (
	"slices"
	"time"

	"jarvis/internal/base/lang"
)

// timesFile is a language's times.toml. The English one explains each key.
type timesFile struct {
	And     []string
	Article []string
	Units   struct{ Second, Minute, Hour, Day, Week []string }
	Length  struct {
		AndAHalf []string `toml:"and_a_half"`
		Amounts  map[float64][]string
	}
	Clock struct {
		Noon, Midnight []string
		Hour           []string
		AfterTime      []string `toml:"after_time"`
		HourPlusLength []string `toml:"hour_plus_length"`
		AM, PM         []string
		AroundNoon     []string `toml:"around_noon"`
		Past, To       []string
		Half, Quarter  []string
		BeforeMinutes  []string `toml:"before_minutes"`
		NoMinutes      []string `toml:"no_minutes"`
	}
	DayParts struct{ Morning, Afternoon, Evening, Night, Tonight []string } `toml:"day_parts"`
	Date     struct {
		Today, Tomorrow  []string
		DayAfterTomorrow []string `toml:"day_after_tomorrow"`
		AfterDay         []string `toml:"after_day"`
		BeforeMonth      []string `toml:"before_month"`
		Ordinals, Months map[int][]string
	}
	Weekdays         weekdayNames
	RepeatedWeekdays weekdayNames `toml:"repeated_weekdays"`
	Repeat           struct {
		Every            []string
		BeforeEnd        []string `toml:"before_end"`
		AfterEnd         []string `toml:"after_end"`
		Periods, Adverbs periodNames
	}
	Before struct{ Clock, Wait, Span, Next, Subject, Other []string }
	After  struct {
		Hence, Wait, Span, Other []string
		NotCounted               []string `toml:"not_counted"`
	}
}

type weekdayNames struct {
	Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday []string

	MondayToFriday []string `toml:"monday_to_friday"`
	Weekend        []string
}

func (n weekdayNames) table() map[Days][]string {
	return map[Days][]string{
		only(time.Monday):    n.Monday,
		only(time.Tuesday):   n.Tuesday,
		only(time.Wednesday): n.Wednesday,
		only(time.Thursday):  n.Thursday,
		only(time.Friday):    n.Friday,
		only(time.Saturday):  n.Saturday,
		only(time.Sunday):    n.Sunday,
		workDays:             n.MondayToFriday,
		everyDay &^ workDays: n.Weekend,
	}
}

type periodNames struct{ Minute, Hour, Day, Week, Month, Year []string }

// period is how often something recurs. A week is no Repeat yet, since its day may not have been said.
type period struct {
	repeat Repeat
	weekly bool
}

func (n periodNames) table() map[period][]string {
	return map[period][]string{
		{repeat: Repeat{Seconds: minuteSeconds}}: n.Minute,
		{repeat: Repeat{Seconds: hourSeconds}}:   n.Hour,
		{repeat: Repeat{Days: everyDay}}:         n.Day,
		{weekly: true}:                           n.Week,
		{repeat: Repeat{Months: 1}}:              n.Month,
		{repeat: Repeat{Months: 12}}:             n.Year,
	}
}

var timeFiles = lang.Read[timesFile]("times")

var (
	andWords = wordsIn(timeFiles, func(f timesFile) []string { return f.And })
	articles = wordsIn(timeFiles, func(f timesFile) []string { return f.Article })
)

// The words of a length of time.
var (
	unitSeconds = quantitiesIn(timeFiles, func(f timesFile) map[float64][]string {
		return map[float64][]string{
			1:              f.Units.Second,
			minuteSeconds:  f.Units.Minute,
			hourSeconds:    f.Units.Hour,
			daySeconds:     f.Units.Day,
			7 * daySeconds: f.Units.Week,
		}
	})
	amounts  = meaningsIn(timeFiles, asPhrase, func(f timesFile) map[float64][]string { return f.Length.Amounts })
	andAHalf = wordingsIn(timeFiles, func(f timesFile) []string { return f.Length.AndAHalf })
)

// The words of a time of day.
var (
	namedTimes = meaningsIn(timeFiles, asWord, func(f timesFile) map[int][]string {
		return map[int][]string{halfDayMinutes: f.Clock.Noon, dayMinutes: f.Clock.Midnight}
	})
	hourFractions = meaningsIn(timeFiles, asWord, func(f timesFile) map[int][]string {
		return map[int][]string{30: f.Clock.Half, 15: f.Clock.Quarter}
	})
	pastOrTo = meaningsIn(timeFiles, asWord, func(f timesFile) map[int][]string {
		return map[int][]string{+1: f.Clock.Past, -1: f.Clock.To}
	})
	dayParts = meaningsIn(timeFiles, asWord, func(f timesFile) map[dayPart][]string {
		return map[dayPart][]string{
			morning:   f.DayParts.Morning,
			afternoon: f.DayParts.Afternoon,
			evening:   f.DayParts.Evening,
			night:     slices.Concat(f.DayParts.Night, f.DayParts.Tonight),
		}
	})
	tonightWords   = wordsIn(timeFiles, func(f timesFile) []string { return f.DayParts.Tonight })
	aroundNoon     = wordsIn(timeFiles, func(f timesFile) []string { return f.Clock.AroundNoon })
	hourWords      = wordingsIn(timeFiles, func(f timesFile) []string { return f.Clock.Hour })
	afterTime      = wordingsIn(timeFiles, func(f timesFile) []string { return f.Clock.AfterTime })
	hourPlusLength = wordingsIn(timeFiles, func(f timesFile) []string { return f.Clock.HourPlusLength })
	amWords        = wordingsIn(timeFiles, func(f timesFile) []string { return f.Clock.AM })
	pmWords        = wordingsIn(timeFiles, func(f timesFile) []string { return f.Clock.PM })
	beforeMinutes  = wordingsIn(timeFiles, func(f timesFile) []string { return f.Clock.BeforeMinutes })
	noMinutes      = wordingsIn(timeFiles, func(f timesFile) []string { return f.Clock.NoMinutes })
)

// The words of a date.
var (
	daysAhead = []wordings{
		0: wordingsIn(timeFiles, func(f timesFile) []string { return f.Date.Today }),
		1: wordingsIn(timeFiles, func(f timesFile) []string { return f.Date.Tomorrow }),
		2: wordingsIn(timeFiles, func(f timesFile) []string { return f.Date.DayAfterTomorrow }),
	}
	ordinals         = meaningsIn(timeFiles, asWord, func(f timesFile) map[int][]string { return f.Date.Ordinals })
	months           = meaningsIn(timeFiles, asWord, func(f timesFile) map[int][]string { return f.Date.Months })
	weekdays         = meaningsIn(timeFiles, asWord, func(f timesFile) map[Days][]string { return f.Weekdays.table() })
	repeatedWeekdays = meaningsIn(timeFiles, asWord, func(f timesFile) map[Days][]string { return f.RepeatedWeekdays.table() })
	afterDay         = wordsIn(timeFiles, func(f timesFile) []string { return f.Date.AfterDay })
	beforeMonth      = wordsIn(timeFiles, func(f timesFile) []string { return f.Date.BeforeMonth })
)

// The words of a repeat.
var (
	periods       = meaningsIn(timeFiles, asWord, func(f timesFile) map[period][]string { return f.Repeat.Periods.table() })
	periodAdverbs = meaningsIn(timeFiles, asWord, func(f timesFile) map[period][]string { return f.Repeat.Adverbs.table() })
	everyWords    = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.Every })
	beforeEnd     = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.BeforeEnd })
	afterEnd      = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.AfterEnd })
)

// The little words that lead a time, a day or a length.
var (
	clockLeads   = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Clock })
	waitLeads    = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Wait })
	spanLeads    = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Span })
	nextLeads    = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Next })
	subjectLeads = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Subject })
	otherLeads   = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Other })
	leadWords    = union(clockLeads, waitLeads, spanLeads, nextLeads, subjectLeads, otherLeads, articles)
)

// The little words that trail them.
var (
	henceWords  = wordingsIn(timeFiles, func(f timesFile) []string { return f.After.Hence })
	waitTrails  = wordingsIn(timeFiles, func(f timesFile) []string { return f.After.Wait })
	spanTrails  = wordingsIn(timeFiles, func(f timesFile) []string { return f.After.Span })
	otherTrails = wordsIn(timeFiles, func(f timesFile) []string { return f.After.Other })
	trailWords  = union(waitTrails.words(), spanTrails.words(), otherTrails)
	notCounted  = wordsIn(timeFiles, func(f timesFile) []string { return f.After.NotCounted })
)
