package tray

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"jarvis/internal/base/event"
)

// noticed lists what reaches the desktop for some events. With press, each notice's first button is pressed.
func noticed(t *testing.T, page Audience, press bool, bodies ...event.Body) (log []string) {
	synctest.Test(t, func(*testing.T) {
		var mu sync.Mutex
		note := func(line string) {
			mu.Lock()
			defer mu.Unlock()
			log = append(log, line)
		}
		n := notices{
			Commands: Commands{
				Audience: func() Audience { return page },
				Page:     func() { note("page") },
				Answer:   func(id int64, yes bool) { note(fmt.Sprint("answer ", id, " ", yes)) },
			},
			notify: func(_, text string) { note(text) },
			post: func(title, _ string, buttons []button) func() {
				note(title + " [" + buttons[0].title + "]")
				if press {
					buttons[0].press()
				}
				return func() { note("removed") }
			},
		}
		v := newView()
		for _, body := range bodies {
			e := event.Event{Body: body}
			n.show(v, e, v.apply(e))
			synctest.Wait()
		}
	})
	slices.Sort(log)
	return log
}

func TestWhichNoticesReachTheDesktop(t *testing.T) {
	t.Parallel()
	short := event.Approval{ID: 3, Summary: "Run it?", Detail: strings.Repeat("é", mostDetail)}
	long := event.Approval{ID: 3, Summary: "Run it?", Detail: strings.Repeat("é", mostDetail+1)}
	ringing := event.Timers{Timers: []event.Timer{{Ringing: "Tea is up."}}}
	served, watching := Audience{Served: true}, Audience{Served: true, Connected: true, Watching: true}
	for name, c := range map[string]struct {
		page   Audience
		press  bool
		events []event.Body
		want   []string // sorted
	}{
		"a question stands until it is answered": {
			page: served, press: true, events: []event.Body{short, event.Answered{ID: 3}},
			want: []string{"Run it? [Yes]", "answer 3 true", "removed"},
		},
		"a question that is cut short has no yes, and opens the page": {
			page: served, events: []event.Body{long},
			want: []string{"Run it? [Open the page]", "page"},
		},
		"no second tab is opened": {
			page: Audience{Served: true, Connected: true}, events: []event.Body{long},
			want: []string{"Run it? [Open the page]"},
		},
		"a failure is shown": {
			events: []event.Body{event.Error{Message: "Offline."}},
			want:   []string{"Offline."},
		},
		"the page in front takes the place of notices": {
			page: watching, events: []event.Body{short, event.Error{Message: "Offline."}},
		},
		"a timer is shown once, also beside the page, while it rings": {
			page: watching, events: []event.Body{ringing, event.Idle{}, event.Timers{}},
			want: []string{"Tea is up. [Dismiss]", "removed"},
		},
	} {
		if got := noticed(t, c.page, c.press, c.events...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
