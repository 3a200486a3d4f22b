package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"jarvis/act/calendar"
	"jarvis/act/paths"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/ability"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/wall"
)

type calendarCommand struct {
	From moment `arg:"" help:"The first day, as 2027-01-15, or a time in RFC 3339."`
	To   moment `arg:"" help:"The day at whose start the list ends."`
	JSON bool   `help:"Print an object for each event."`
}

// moment is a time, or the user's own midnight at the start of a day.
type moment struct{ time.Time }

func (m *moment) UnmarshalText(text []byte) (err error) {
	if m.Time, err = time.ParseInLocation(time.DateOnly, string(text), wall.Now().Location()); err == nil {
		return nil
	}
	if m.Time, err = time.Parse(time.RFC3339, string(text)); err != nil {
		return fmt.Errorf("%.40q is no day such as 2027-01-15", text)
	}
	return nil
}

func (c calendarCommand) Validate() error {
	if !c.From.IsZero() && !c.To.IsZero() && !c.To.After(c.From.Time) {
		return fmt.Errorf("the second day must be after the first")
	}
	return nil
}

func (c calendarCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	kit := &ability.Kit{Home: h, Settings: config.Fixed(settings)}
	kit.Policy = func() paths.Policy { return paths.Users(h, settings.Files.Folders, engines.Program(), cache.Dir) }
	events, caveat, fault := calendar.Between(ctx, kit, c.From.Time, c.To.Time)
	if caveat != "" {
		fmt.Fprintln(os.Stderr, printable(caveat))
	}
	for _, e := range events {
		start := e.Start.In(wall.Now().Location())
		written, shown := start.Format(time.RFC3339), start.Format("2006-01-02 15:04")
		if e.IsWholeDay {
			written, shown = start.Format(time.DateOnly), start.Format(time.DateOnly)
		}
		if !c.JSON {
			fmt.Printf("%-16s  %s\n", shown, printable(e.Title))
		} else if err := printJSON(struct {
			Title string `json:"title"`
			Start string `json:"start"`
		}{e.Title, written}); err != nil {
			return err
		}
	}
	return fault
}
