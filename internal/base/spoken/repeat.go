package spoken

import (
	"slices"
	"time"

	"github.com/teambition/rrule-go"
)

// Unit is what a repeat counts in.
type Unit uint8

// The units. Zero is for what does not repeat.
const (
	Seconds Unit = iota + 1
	Daily
	Weekly
	Monthly
	Yearly
)

// Repeat says how something recurs: the part of an RRULE (RFC 5545) that people say. It is zero for once.
type Repeat struct {
	Unit  Unit
	Every int
	Days  Days // if any, only on these
	Nth   int  // only on the first, second… of those days in a month; -1 for the last
	Day   int  // of the month; a shorter month has it on its last
	Month time.Month
	// If ToHour is set, an interval rings only from FromHour o'clock to the end of the hour ToHour.
	FromHour, ToHour int
	Until            time.Time // the last moment, civil; zero for none
}

var (
	frequencies = map[Unit]rrule.Frequency{Daily: rrule.DAILY, Weekly: rrule.WEEKLY, Monthly: rrule.MONTHLY, Yearly: rrule.YEARLY}
	ruleDays    = []rrule.Weekday{rrule.SU, rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA}
	ruleSeconds = map[rrule.Frequency]int{rrule.HOURLY: hourSeconds, rrule.MINUTELY: minuteSeconds, rrule.SECONDLY: 1}
)

// everyMonthHas is the last day that no month lacks.
const everyMonthHas = 28

func (r Repeat) rule() rrule.ROption {
	o := rrule.ROption{Freq: frequencies[r.Unit], Interval: r.Every, Until: r.Until}
	if r.Unit == Seconds {
		for o.Freq = rrule.HOURLY; r.Every%ruleSeconds[o.Freq] != 0; o.Freq++ {
		}
		o.Interval /= ruleSeconds[o.Freq]
	}
	for _, day := range r.Days.List() {
		o.Byweekday = append(o.Byweekday, ruleDays[day].Nth(r.Nth))
	}
	for day := min(r.Day, everyMonthHas); day > 0 && day <= r.Day; day++ {
		o.Bymonthday = append(o.Bymonthday, day)
	}
	if r.Day > everyMonthHas {
		o.Bysetpos = []int{-1}
	}
	if r.Month != 0 {
		o.Bymonth = []int{int(r.Month)}
	}
	for hour := r.FromHour; r.ToHour > 0 && hour <= r.ToHour; hour++ {
		o.Byhour = append(o.Byhour, hour)
	}
	return o
}

// MarshalText writes the RRULE, or nothing for once. Its UNTIL is civil, whatever its Z says.
func (r Repeat) MarshalText() ([]byte, error) {
	if r.Unit == 0 {
		return nil, nil
	}
	rule := r.rule()
	return []byte(rule.RRuleString()), nil
}

// UnmarshalText reads an RRULE of the kind that MarshalText writes.
func (r *Repeat) UnmarshalText(text []byte) error {
	*r = Repeat{}
	if len(text) == 0 {
		return nil
	}
	o, err := rrule.StrToROption(string(text))
	if err != nil {
		return err
	}
	r.Unit, r.Every, r.Until = Seconds, max(1, o.Interval), o.Until
	for unit, frequency := range frequencies {
		if frequency == o.Freq {
			r.Unit = unit
		}
	}
	if r.Unit == Seconds {
		r.Every *= ruleSeconds[o.Freq]
	}
	for _, day := range o.Byweekday {
		r.Days, r.Nth = r.Days|only(time.Weekday(day.Day()+1)%7), day.N()
	}
	r.Day = slices.Max(append(o.Bymonthday, 0))
	r.Month = time.Month(slices.Max(append(o.Bymonth, 0)))
	if len(o.Byhour) > 0 {
		r.FromHour, r.ToHour = slices.Min(o.Byhour), slices.Max(o.Byhour)
	}
	return nil
}

// Next returns the first time after now in the series that starts at first. It is zero if the series has ended. All are civil.
func (r Repeat) Next(first, now time.Time) time.Time {
	if r.Unit == 0 {
		return time.Time{}
	}
	if step := time.Duration(r.Every) * time.Second; r.Unit == Seconds && now.After(first) { // spares the library the beats gone by
		first = first.Add(now.Sub(first) / step * step)
	}
	options := r.rule()
	options.Dtstart = first
	rule, err := rrule.NewRRule(options)
	if err != nil {
		return time.Time{}
	}
	fraction := time.Duration(first.Nanosecond()) // which the library drops
	next := rule.After(now.Add(-fraction), false)
	if next.IsZero() {
		return next
	}
	return next.Add(fraction)
}
