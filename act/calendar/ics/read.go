// Package ics reads iCalendar files as calendar programs really write them.
package ics

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/emersion/go-ical"
	"github.com/teambition/rrule-go"

	"jarvis/internal/base/textfile"
)

// ErrNoCalendar is for a file of some other kind.
var ErrNoCalendar = errors.New("it holds no calendar")

// Calendar is the events of a file.
type Calendar struct {
	Faults []error // of the events that have been left out
	all    []*series
}

// series is one VEVENT. Its times are civil.
type series struct {
	uid, title, place string
	sequence          int
	start             time.Time
	zone              zone
	length            time.Duration
	isWholeDay        bool
	isCancelled       bool
	rules             []rule
	added, left       []stamp
	replaces          *stamp // the occurrence of another with its UID
	andLater          bool
	changes           []*series
}

type rule struct {
	options rrule.ROption
	until   *stamp
}

// stamp is a date or a time as it is written.
type stamp struct {
	civil  time.Time
	zone   zone // nil if it has none of its own
	isDate bool
}

// reader reads the events of one VCALENDAR.
type reader struct {
	own, usual zone // the user's, and the one that the calendar names for itself, if any
	zones      map[string]zone
}

// Read takes the times that have no zone to be of the user's own.
func Read(data []byte, own *time.Location) (c Calendar, err error) {
	defer func() {
		if fault := recover(); fault != nil { // the library's way with a line that ends too soon
			err = fmt.Errorf("a line is malformed: %v", fault)
		}
	}()
	text, err := io.ReadAll(textfile.NewReader(bytes.NewReader(data)))
	start := bytes.Index(bytes.ToUpper(text[:min(len(text), 4096)]), []byte("BEGIN:VCALENDAR"))
	if err != nil || start < 0 {
		return c, cmp.Or(err, ErrNoCalendar)
	}
	decoder := ical.NewDecoder(bytes.NewReader(tidied(text[start:])))
	for first := true; ; first = false {
		file, err := decoder.Decode()
		switch {
		case errors.Is(err, io.EOF) && first:
			return c, io.ErrUnexpectedEOF
		case errors.Is(err, io.EOF):
			return c, nil
		case err != nil:
			return c, err
		}
		c.add(file, own)
	}
}

// tidied joins folded lines, and drops the blank ones, the spaces at their ends and what is no property.
func tidied(text []byte) (lines []byte) {
	unfolded := strings.NewReplacer("\r\n ", "", "\r\n\t", "", "\n ", "", "\n\t", "", "\r ", "").Replace(string(text))
	for line := range strings.FieldsFuncSeq(unfolded, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if name, _, isProperty := strings.Cut(line, ":"); isProperty && !strings.Contains(strings.Split(name, ";")[0], " ") {
			lines = append(append(lines, strings.TrimSpace(line)...), "\r\n"...)
		}
	}
	return lines
}

func value(c *ical.Component, name string) string {
	if p := c.Props.Get(name); p != nil {
		return p.Value
	}
	return ""
}

var unescape = strings.NewReplacer(`\\`, `\`, `\,`, ",", `\;`, ";", `\n`, " ", `\N`, " ")

// text reads a value in which a comma need not be escaped, since many programs do not.
func text(c *ical.Component, name string) string {
	return strings.TrimSpace(strings.ToValidUTF8(unescape.Replace(value(c, name)), "\ufffd"))
}

func (c *Calendar) add(file *ical.Calendar, own *time.Location) {
	r := reader{own: in(own), usual: known(value(file.Component, "X-WR-TIMEZONE")), zones: map[string]zone{}}
	for _, part := range file.Children {
		if name := text(part, ical.PropTimezoneID); part.Name == ical.CompTimezone {
			if r.zones[name] = known(name); r.zones[name] == nil {
				r.zones[name] = defined(part)
			}
		}
	}
	var all []*series
	for _, event := range file.Events() {
		s, err := r.series(event.Component)
		if err != nil {
			c.Faults = append(c.Faults, fmt.Errorf("%q: %w", s.title, err))
		} else {
			all = append(all, s)
		}
	}
	c.all = append(c.all, joined(all)...)
}

// joined keeps the latest version of each event, and gives each series the changes to its occurrences.
func joined(all []*series) (kept []*series) {
	type identity struct {
		uid      string
		replaces int64
	}
	identify := func(s *series) identity {
		if s.replaces == nil {
			return identity{uid: s.uid}
		}
		return identity{uid: s.uid, replaces: s.replaces.moment(s.zone).Unix()}
	}
	latest := map[identity]*series{}
	for _, s := range all {
		if other := latest[identify(s)]; other == nil || s.sequence >= other.sequence {
			latest[identify(s)] = s
		}
	}
	for _, s := range all {
		if s.uid != "" && latest[identify(s)] != s {
			continue
		}
		if main := latest[identity{uid: s.uid}]; s.replaces != nil && main != nil {
			main.changes = append(main.changes, s)
		}
		kept = append(kept, s)
	}
	return kept
}

func (s stamp) moment(otherwise zone) time.Time {
	if s.zone == nil {
		return otherwise(s.civil)
	}
	return s.zone(s.civil)
}

func (r reader) stamp(written, zoneName string) (s stamp, err error) {
	written, _, _ = strings.Cut(strings.TrimSpace(written), "/") // of a period, its start
	written, isUTC := strings.CutSuffix(strings.ToUpper(written), "Z")
	layout := "20060102T150405"
	s.civil, err = time.Parse(layout[:min(len(layout), max(len(written), 8))], written)
	switch s.isDate = len(written) == 8; {
	case err != nil:
		return s, fmt.Errorf("%.40q is no time", written)
	case s.isDate:
	case isUTC:
		s.zone = in(time.UTC)
	case zoneName != "":
		if r.zones[zoneName] == nil {
			r.zones[zoneName] = known(zoneName)
		}
		if s.zone = r.zones[zoneName]; s.zone == nil {
			return s, fmt.Errorf("the time zone %.60q is not known", zoneName)
		}
	}
	return s, nil
}

func (r reader) stamps(c *ical.Component, name string) (all []stamp, err error) {
	for _, p := range c.Props.Values(name) {
		for written := range strings.FieldsFuncSeq(p.Value, func(r rune) bool { return r == ',' }) {
			s, fault := r.stamp(written, p.Params.Get(ical.ParamTimezoneID))
			all, err = append(all, s), cmp.Or(err, fault)
		}
	}
	return all, err
}

func (r reader) series(c *ical.Component) (*series, error) {
	s := &series{uid: value(c, ical.PropUID), title: text(c, ical.PropSummary), place: text(c, ical.PropLocation)}
	s.sequence, _ = strconv.Atoi(value(c, ical.PropSequence)) // most have none
	s.isCancelled = strings.EqualFold(value(c, ical.PropStatus), "CANCELLED")
	starts, err := r.stamps(c, ical.PropDateTimeStart)
	if err != nil || starts == nil {
		return s, cmp.Or(err, errors.New("it has no start"))
	}
	r.place(s, starts[0], strings.HasSuffix(value(c, ical.PropDateTimeStart), "Z"))
	if ends, err := r.stamps(c, ical.PropDateTimeEnd); err == nil && ends != nil && s.isWholeDay {
		s.length = ends[0].civil.Sub(s.start)
	} else if err == nil && ends != nil {
		s.length = ends[0].moment(s.zone).Sub(s.zone(s.start))
	} else if p := c.Props.Get(ical.PropDuration); p != nil {
		s.length, _ = p.Duration() // without its length, it still begins then
	}
	replaces, err := r.stamps(c, ical.PropRecurrenceID)
	if replaces != nil {
		s.replaces, s.andLater = &replaces[0], c.Props.Get(ical.PropRecurrenceID).Params.Get(ical.ParamRange) != ""
		return s, err
	}
	return s, r.repeats(s, c)
}

// place gives a series its start and its zone. Google writes times in UTC that repeat by the calendar's own clocks.
func (r reader) place(s *series, start stamp, isUTC bool) {
	s.start, s.zone, s.isWholeDay = start.civil, start.zone, start.isDate
	switch {
	case r.usual != nil && isUTC && !start.isDate:
		s.start, s.zone = r.usual.civil(start.civil), r.usual
	case r.usual != nil && s.zone == nil && !start.isDate:
		s.zone = r.usual
	case s.zone == nil:
		s.zone = r.own
	}
}

func (r reader) repeats(s *series, c *ical.Component) (err error) {
	if s.added, err = r.stamps(c, ical.PropRecurrenceDates); err != nil {
		return err
	}
	if s.left, err = r.stamps(c, ical.PropExceptionDates); err != nil {
		return err
	}
	for _, p := range c.Props.Values(ical.PropRecurrenceRule) {
		var parts []string
		var until *stamp
		for part := range strings.SplitSeq(strings.ToUpper(strings.ReplaceAll(p.Value, " ", "")), ";") {
			if written, isUntil := strings.CutPrefix(part, "UNTIL="); isUntil {
				last, fault := r.stamp(written, "")
				until, err = &last, fault
			} else if part != "" && !strings.HasPrefix(part, "X-") && part != "COUNT=-1" && part != "RSCALE=GREGORIAN" {
				parts = append(parts, part)
			}
		}
		if parts == nil {
			continue
		}
		options, fault := rrule.StrToROption(strings.Join(parts, ";"))
		if fault == nil {
			_, fault = rrule.NewRRule(*options)
		}
		if err = cmp.Or(err, fault); err != nil {
			return fmt.Errorf("its repeat cannot be read: %w", err)
		}
		s.rules = append(s.rules, rule{options: *options, until: until})
	}
	return nil
}
