package calendar

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"sync"
	"time"

	"jarvis/act/calendar/ics"
	"jarvis/act/files"
	"jarvis/act/internal/copies"
	"jarvis/act/paths"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/wall"
)

const (
	mostMegabytes = 20
	wholeDay      = 24 * time.Hour
	// The events from a week ago to daysAhead are kept ready. For any others, the file is read again.
	daysAhead = 400
)

// diary is all the calendars together.
type diary struct {
	kit   *ability.Kit
	files files.Files

	mu    sync.Mutex
	ready map[string]*ready // by file
}

func diaryOf(kit *ability.Kit) *diary {
	return ability.Shared(kit, func(kit *ability.Kit) *diary {
		return &diary{kit: kit, files: files.Of(kit), ready: map[string]*ready{}}
	})
}

// ready is a file's events around today, in order.
type ready struct {
	version version
	events  []ics.Event
	longest time.Duration
	faults  []error
}

// version is all that a file's events depend on.
type version struct {
	changed, size int64
	zone          string
	week          int
}

// entry is an event, with whether Jarvis may change it.
type entry struct {
	ics.Event
	isOwn bool
}

func (d *diary) ownPath() (paths.Path, error) {
	return d.kit.Policy().Resolve(filepath.Join(d.kit.Settings().Notes.Folder, "calendar.ics"), paths.Write)
}

var subscription = regexp.MustCompile(`(?i)^(webcals?|https?)://`)

// locate gives a source's file, and a name that gives no secret away.
func (d *diary) locate(ctx context.Context, source string) (file, name string, caveat lang.Phrase, err error) {
	if !subscription.MatchString(source) {
		return d.kit.Policy().Place(source), filepath.Base(source), nil, nil
	}
	if source[0] == 'w' || source[0] == 'W' {
		source = subscription.ReplaceAllString(source, "https://")
	}
	remote := copies.Source{Dir: d.kit.Home.Copies(), Address: source, Fresh: time.Hour, Megabytes: mostMegabytes}
	remote.Check = func(data []byte) error {
		_, err := ics.Read(data, time.UTC)
		return err
	}
	caveat, err = remote.Update(ctx)
	return remote.Path(), remote.Host(), caveat, err
}

// between lists the events of all the calendars. The troubles are of those that are old or cannot be read.
func (d *diary) between(ctx context.Context, from, to time.Time) (all []entry, caveats []lang.Phrase, troubles []error) {
	take := func(file, name string, isOwn bool) {
		events, faults, err := d.eventsOf(file, from, to)
		for _, e := range events {
			all = append(all, entry{Event: e, isOwn: isOwn})
		}
		if err != nil && (!isOwn || !errors.Is(err, fs.ErrNotExist)) {
			troubles = append(troubles, replies.Say("unreadable").Text("name", name).Because(err).Err())
		} else if faults != nil {
			caveats = append(caveats, replies.Say("left_out").Text("name", name).Count(len(faults)).Because(faults[0]))
		}
	}
	if own, err := d.ownPath(); err == nil {
		take(own.Full, own.Name(), true)
	} else {
		troubles = append(troubles, err)
	}
	for _, source := range d.kit.Settings().Calendar.Sources {
		file, name, caveat, err := d.locate(ctx, source)
		if caveats = append(caveats, caveat); err != nil {
			troubles = append(troubles, err)
		} else {
			take(file, name, false)
		}
	}
	slices.SortStableFunc(all, func(a, b entry) int { return ics.ByStart(a.Event, b.Event) })
	return all, caveats, troubles
}

func (d *diary) eventsOf(file string, from, to time.Time) (events []ics.Event, faults []error, err error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, nil, errors.Unwrap(err)
	}
	if !info.Mode().IsRegular() || info.Size() > mostMegabytes<<20 {
		return nil, nil, replies.Say("too_large").Int("megabytes", mostMegabytes).Err()
	}
	now := wall.Now()
	v := version{changed: info.ModTime().UnixNano(), size: info.Size(), zone: now.Format("MST-07"), week: int(now.Unix() / (7 * 86400))}
	d.mu.Lock()
	r := d.ready[file]
	d.mu.Unlock()
	switch {
	case from.Before(now.AddDate(0, 0, -7)) || to.After(now.AddDate(0, 0, daysAhead)):
		r, err = prepare(file, from, to)
	case r == nil || r.version != v:
		if r, err = prepare(file, now.AddDate(0, 0, -7), now.AddDate(0, 0, daysAhead+8)); err == nil {
			d.mu.Lock()
			r.version, d.ready[file] = v, r
			d.mu.Unlock()
		}
	}
	if err != nil {
		return nil, nil, err
	}
	first := sort.Search(len(r.events), func(i int) bool { return !r.events[i].Start.Before(from.Add(-r.longest)) })
	for _, e := range r.events[first:] {
		if !e.Start.Before(to) {
			break
		} else if e.Overlaps(from, to) {
			events = append(events, e)
		}
	}
	return events, r.faults, nil
}

func prepare(file string, from, to time.Time) (*ready, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	c, err := ics.Read(data, wall.Now().Location())
	r := &ready{events: c.Between(from, to), faults: c.Faults}
	for _, e := range r.events {
		r.longest = max(r.longest, e.End.Sub(e.Start))
	}
	return r, err
}

// Between lists the events of all the user's calendars, with what must be said of them. The error is of those that cannot be read.
func Between(ctx context.Context, kit *ability.Kit, from, to time.Time) (events []ics.Event, caveat string, err error) {
	all, caveats, troubles := diaryOf(kit).between(ctx, from, to)
	for _, e := range all {
		events = append(events, e.Event)
	}
	return events, lang.Join(" ", caveats...).In(lang.English), errors.Join(troubles...)
}
