package ics

import (
	_ "embed"
	"strings"
	"time"
	_ "time/tzdata" // Windows has none

	"github.com/emersion/go-ical"

	"jarvis/internal/base/spoken"
)

// zone turns what a clock shows, given as a time in UTC, into the moment.
type zone func(civil time.Time) time.Time

func in(place *time.Location) zone {
	return func(c time.Time) time.Time {
		return time.Date(c.Year(), c.Month(), c.Day(), c.Hour(), c.Minute(), c.Second(), 0, place)
	}
}

// civil is what its clocks show at a moment.
func (z zone) civil(moment time.Time) time.Time {
	c := moment.UTC()
	for range 2 {
		c = c.Add(moment.Sub(z(c)))
	}
	return c
}

//go:embed windows.txt
var windowsNames string

// known finds a zone by IANA's name, also after a prefix such as "/mozilla.org/20050126_1/", or by Windows's.
func known(name string) zone {
	if _, rest, found := strings.Cut(windowsNames, "\n"+name+"="); found {
		name, _, _ = strings.Cut(rest, "\n")
	}
	for more := name != "" && name != "Local"; more; _, name, more = strings.Cut(name, "/") {
		if place, err := time.LoadLocation(name); err == nil && name != "" {
			return in(place)
		}
	}
	return nil
}

// defined reads a VTIMEZONE, as Outlook writes one for a "Customized Time Zone".
func defined(definition *ical.Component) zone {
	type change struct {
		at     time.Time
		offset time.Duration
	}
	var changes []change
	horizon := time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, part := range definition.Children {
		offset, badOffset := time.Parse("-0700", (value(part, ical.PropTimezoneOffsetTo) + "     ")[:5])
		s, err := reader{own: in(time.UTC)}.series(part)
		if err != nil || badOffset != nil {
			continue
		}
		if s.start.Year() < 1970 && s.rules != nil { // Outlook begins in 1601, from where the library would not get far enough
			s.start = s.start.AddDate(1970-s.start.Year(), 0, 0)
		}
		for _, at := range s.starts(time.Time{}, horizon) {
			changes = append(changes, change{at: at, offset: spoken.Civil(offset).Sub(offset)})
		}
	}
	if changes == nil {
		return nil
	}
	return func(civil time.Time) time.Time {
		latest := change{offset: changes[0].offset}
		for _, c := range changes {
			if !c.at.After(civil) && c.at.After(latest.at) {
				latest = c
			}
		}
		return civil.Add(-latest.offset)
	}
}
