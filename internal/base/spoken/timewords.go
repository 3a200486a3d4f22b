package spoken

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"jarvis/internal/base/lang"
)

// timesFile is a language's times.toml. The English one explains each key.
type timesFile struct {
	And     []string
	Article []string
	Further []string
	Range   []string
	Units   struct{ Second, Minute, Hour, Day, Week []string }
	Length  struct {
		AndAHalf    []string `toml:"and_a_half"`
		AndAQuarter []string `toml:"and_a_quarter"`
		BeforeUnit  []string `toml:"before_unit"`
		Amounts     map[float64][]string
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
	DayParts struct{ Morning, Afternoon, Evening, Night, Tonight, Repeated []string } `toml:"day_parts"`
	Date     struct {
		Yesterday, Today, Tomorrow []string
		Last                       []string
		EndOf                      []string `toml:"end_of"`
		Feasts                     map[int][]string
		DayAfterTomorrow           []string `toml:"day_after_tomorrow"`
		AfterDay                   []string `toml:"after_day"`
		BeforeMonth                []string `toml:"before_month"`
		Ordinals, Months           map[int][]string
	}
	Weekdays         weekdayNames
	RepeatedWeekdays weekdayNames `toml:"repeated_weekdays"`
	Repeat           struct {
		Every, Single, Alternate, Other, Habit, Times, Per []string
		HowOften                                           map[int][]string `toml:"how_often"`
		BeforeStart                                        []string         `toml:"before_start"`
		AfterStart                                         []string         `toml:"after_start"`
		BeforeEnd                                          []string         `toml:"before_end"`
		AfterEnd                                           []string         `toml:"after_end"`
		BeforeException                                    []string         `toml:"before_exception"`
		AfterException                                     []string         `toml:"after_exception"`
		Periods, Adverbs                                   periodNames
	}
	Before struct{ Clock, Wait, Span, Next, This, Past, Between, Subject, Other []string }
	After  struct {
		Hence, Ago, Early, Wait, Span, Other []string
		NotCounted                           []string `toml:"not_counted"`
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
		WorkDays:             n.MondayToFriday,
		weekend:              n.Weekend,
	}
}

type periodNames struct{ Minute, Hour, Day, Week, Fortnight, Month, Year []string }

func (n periodNames) table() map[Repeat][]string {
	return map[Repeat][]string{
		{Unit: Seconds, Every: minuteSeconds}: n.Minute,
		{Unit: Seconds, Every: hourSeconds}:   n.Hour,
		daily:                                 n.Day,
		everyWeek:                             n.Week,
		{Unit: Weekly, Every: 2}:              n.Fortnight,
		monthly:                               n.Month,
		yearly:                                n.Year,
	}
}

var timeFiles = lang.Read[timesFile]("times")

var (
	andWords     = wordsIn(timeFiles, func(f timesFile) []string { return f.And })
	furtherWords = wordsIn(timeFiles, func(f timesFile) []string { return f.Further })
	rangeWords   = wordsIn(timeFiles, func(f timesFile) []string { return f.Range })
	articles     = wordsIn(timeFiles, func(f timesFile) []string { return f.Article })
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
	amounts        = meaningsIn(timeFiles, asPhrase, func(f timesFile) map[float64][]string { return f.Length.Amounts })
	addedFractions = meaningsIn(timeFiles, asPhrase, func(f timesFile) map[float64][]string {
		return map[float64][]string{0.5: f.Length.AndAHalf, 0.25: f.Length.AndAQuarter}
	})
	beforeUnit = wordingsIn(timeFiles, func(f timesFile) []string { return f.Length.BeforeUnit })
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
	repeatedParts  = wordsIn(timeFiles, func(f timesFile) []string { return f.DayParts.Repeated })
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
	daysAhead = map[int]wordings{
		-1: wordingsIn(timeFiles, func(f timesFile) []string { return f.Date.Yesterday }),
		0:  wordingsIn(timeFiles, func(f timesFile) []string { return f.Date.Today }),
		1:  wordingsIn(timeFiles, func(f timesFile) []string { return f.Date.Tomorrow }),
		2:  wordingsIn(timeFiles, func(f timesFile) []string { return f.Date.DayAfterTomorrow }),
	}
	ordinals         = meaningsIn(timeFiles, asWord, func(f timesFile) map[int][]string { return f.Date.Ordinals })
	months           = meaningsIn(timeFiles, asWord, func(f timesFile) map[int][]string { return f.Date.Months })
	weekdays         = meaningsIn(timeFiles, asWord, func(f timesFile) map[Days][]string { return f.Weekdays.table() })
	repeatedWeekdays = meaningsIn(timeFiles, asWord, func(f timesFile) map[Days][]string { return f.RepeatedWeekdays.table() })
	feasts           = meaningsIn(timeFiles, asPhrase, func(f timesFile) map[int][]string { return f.Date.Feasts })
	lastWords        = wordsIn(timeFiles, func(f timesFile) []string { return f.Date.Last })
	endOfWords       = wordingsIn(timeFiles, func(f timesFile) []string { return f.Date.EndOf })
	afterDay         = wordsIn(timeFiles, func(f timesFile) []string { return f.Date.AfterDay })
	beforeMonth      = wordsIn(timeFiles, func(f timesFile) []string { return f.Date.BeforeMonth })
)

// The words of a repeat.
var (
	periods        = meaningsIn(timeFiles, asWord, func(f timesFile) map[Repeat][]string { return f.Repeat.Periods.table() })
	periodAdverbs  = meaningsIn(timeFiles, asWord, func(f timesFile) map[Repeat][]string { return f.Repeat.Adverbs.table() })
	everyWords     = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.Every })
	howOften       = meaningsIn(timeFiles, asWord, func(f timesFile) map[int][]string { return f.Repeat.HowOften })
	singleWords    = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.Single })
	alternateWords = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.Alternate })
	otherWords     = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.Other })
	habitWords     = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.Habit })
	timesWords     = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.Times })
	perWords       = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.Per })
	exceptLeads    = wordingsIn(timeFiles, func(f timesFile) []string { return f.Repeat.BeforeException })
	exceptTrails   = wordingsIn(timeFiles, func(f timesFile) []string { return f.Repeat.AfterException })
	startLeads     = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.BeforeStart })
	startTrails    = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.AfterStart })
	endLeads       = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.BeforeEnd })
	endTrails      = wordsIn(timeFiles, func(f timesFile) []string { return f.Repeat.AfterEnd })
)

// The little words that lead a time, a day or a length.
var (
	clockLeads   = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Clock })
	waitLeads    = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Wait })
	spanLeads    = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Span })
	nextLeads    = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Next })
	thisLeads    = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.This })
	pastLeads    = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Past })
	betweenLeads = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Between })
	subjectLeads = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Subject })
	otherLeads   = wordsIn(timeFiles, func(f timesFile) []string { return f.Before.Other })
	leadWords    = union(clockLeads, waitLeads, spanLeads, nextLeads, thisLeads, pastLeads, betweenLeads, startLeads, endLeads,
		subjectLeads, otherLeads, articles)
)

// The little words that trail them.
var (
	henceWords  = wordingsIn(timeFiles, func(f timesFile) []string { return f.After.Hence })
	agoWords    = wordingsIn(timeFiles, func(f timesFile) []string { return f.After.Ago })
	earlyWords  = wordingsIn(timeFiles, func(f timesFile) []string { return f.After.Early })
	waitTrails  = wordingsIn(timeFiles, func(f timesFile) []string { return f.After.Wait })
	spanTrails  = wordingsIn(timeFiles, func(f timesFile) []string { return f.After.Span })
	otherTrails = wordsIn(timeFiles, func(f timesFile) []string { return f.After.Other })
	trailWords  = union(waitTrails.words(), spanTrails.words(), startTrails, endTrails, otherTrails)
	notCounted  = wordsIn(timeFiles, func(f timesFile) []string { return f.After.NotCounted })
)

// timeWords has every word above, and timeSpellings those of the folded languages by their sound.
var timeWords, timeSpellings = func() (Set, map[string]string) {
	words, spellings := Set{}, map[string]string{}
	for _, file := range timeFiles {
		for word := range strings.FieldsFuncSeq(bare(fmt.Sprint(file.Content)), func(r rune) bool { return !unicode.IsLetter(r) }) {
			words[word] = true
			if file.Language.Folded && spellings[Fold(word)] == "" {
				spellings[Fold(word)] = word
			}
		}
	}
	return words, spellings
}()
