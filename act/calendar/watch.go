package calendar

import (
	"context"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/wall"
)

// watch gives a notice before each event. It also keeps the calendars read, so that no request waits for that.
func (d *diary) watch(ctx context.Context) {
	told := map[int64]bool{}
	for {
		now, lead := wall.Now(), time.Duration(d.kit.Settings().Calendar.NoticeMinutes)*time.Minute
		soon, _, _ := d.between(ctx, now, now.Add(lead+time.Minute/2)) // a fault is told to whoever asks
		before := told
		told = map[int64]bool{}
		for _, e := range soon {
			told[e.pick()] = true
			if lead > 0 && !e.IsWholeDay && e.Start.After(now) && !before[e.pick()] {
				start := lang.Clock(e.Start.In(now.Location()))
				d.kit.Notify(act.Shorten(e.Title, 100), lang.Join(" ", replies.Say("begins").With("time", start), lang.Text(e.Place)))
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Minute):
		}
	}
}
