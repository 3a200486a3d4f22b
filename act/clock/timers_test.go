package clock

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	_ "time/tzdata"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// machine is a computer on a simulated clock, which can sleep, be set, and restart Jarvis.
type machine struct {
	*testing.T
	*Timers
	quit func()

	state        sync.Mutex
	zone         *time.Location
	offset, away time.Duration
	heard        []string
}

func onMachine(t *testing.T, start string, test func(m *machine)) {
	synctest.Test(t, func(t *testing.T) {
		m := &machine{T: t}
		m.zone, _ = time.LoadLocation("America/New_York")
		at, _ := time.ParseInLocation(time.DateTime, start, m.zone)
		m.offset = time.Until(at)
		data, _ := store.Open(t.Context(), filepath.Join(t.TempDir(), "data.db"))
		defer data.Close()
		m.start(data)
		defer func() { m.quit() }()
		test(m)
	})
}

func (m *machine) start(data *store.Store) {
	timers, boot := NewTimers(data), time.Now()
	timers.now = func() time.Time {
		m.state.Lock()
		defer m.state.Unlock()
		return time.Now().Add(m.offset + m.away).In(m.zone)
	}
	timers.uptime = func() (uint64, error) {
		m.state.Lock()
		defer m.state.Unlock()
		return uint64((time.Since(boot) + m.away).Seconds()), nil
	}
	hear := func(text string) {
		line := timers.now().Format("Mon 15:04 ") + text
		m.with(func() { m.heard = append(m.heard, line) })
	}
	ctx, cancel := context.WithCancel(m.Context())
	var running sync.WaitGroup
	running.Go(func() { timers.Ring(ctx, Bell{Sound: hear, Tell: hear, Show: func(event.Timers) {}}) })
	m.Timers, m.quit = timers, func() { cancel(); running.Wait() }
	synctest.Wait()
}

func (m *machine) with(change func()) {
	m.state.Lock()
	defer m.state.Unlock()
	change()
}

func (m *machine) do(tool, params, want string) {
	m.Helper()
	if got := act.NewGate(m.Tools()...).Do(m.Context(), &act.Caller{}, act.Call{Tool: tool, Params: json.RawMessage(params)}); !strings.Contains(got.Text, want) {
		m.Errorf("%s %s: %q, want %q", tool, params, got.Text, want)
	}
}

// after lets time pass, and checks all that was heard in it.
func (m *machine) after(d time.Duration, want ...string) {
	m.Helper()
	time.Sleep(d)
	synctest.Wait()
	m.with(func() {
		if strings.Join(m.heard, "\n") != strings.Join(want, "\n") {
			m.Errorf("heard %q, want %q", m.heard, want)
		}
		m.heard = nil
	})
}

// sleep suspends the machine, and lets Jarvis notice.
func (m *machine) sleep(d time.Duration, want ...string) {
	m.Helper()
	m.with(func() { m.away += d - lookEvery })
	m.after(lookEvery, want...)
}

func TestATimerRingsUntilDismissedAndCanBeSnoozed(t *testing.T) {
	onMachine(t, "2027-01-04 10:00:00", func(m *machine) {
		const up = "Your tea timer is up."
		m.do("snooze", "", "nothing is ringing")
		m.do("set_timer", `{"seconds":60,"label":"tea"}`, "Tea timer set for 1 minute.")
		m.after(95*time.Second, "Mon 10:01 "+up, "Mon 10:01 "+up, "Mon 10:01 "+up)
		m.Dismiss(m.Context()) // the key, before the word
		m.do("snooze", `{"seconds":120}`, "Snoozed for 2 minutes.")
		m.after(125*time.Second, "Mon 10:03 "+up)
		m.Dismiss(m.Context())
		m.after(10 * time.Minute)
		m.do("list_timers", "", "No timers")
	})
}

func TestADailyAlarmKeepsItsHourAcrossDaylightSavingAndTravel(t *testing.T) {
	onMachine(t, "2027-03-13 06:59:00", func(m *machine) {
		m.do("set_reminder", `{"at":"every day at 7 am"}`, "Alarm set for 7:00 AM every day.")
		m.after(65*time.Second, "Sat 07:00 Your alarm for 7:00 AM.")
		m.do("cancel_timer", `{"kind":"alarm"}`, "Dismissed.")
		m.sleep(23*time.Hour - time.Minute) // the clocks go forward in this night
		m.after(65*time.Second, "Sun 07:00 Your alarm for 7:00 AM.")
		m.Dismiss(m.Context())
		m.with(func() { m.zone, _ = time.LoadLocation("America/Los_Angeles") })
		m.sleep(27*time.Hour - time.Minute)
		m.after(55*time.Second, "Mon 07:00 Your alarm for 7:00 AM.")
	})
}

func TestAnHourThatIsSkippedOrComesTwiceRingsOnce(t *testing.T) {
	onMachine(t, "2027-03-14 01:59:00", func(m *machine) {
		m.do("set_reminder", `{"at":"2:30 am"}`, "2:30 AM today")
		m.after(65*time.Second, "Sun 03:00 Your alarm for 2:30 AM.")
	})
	onMachine(t, "2027-11-07 00:59:00", func(m *machine) {
		m.do("set_reminder", `{"at":"1 am","repeat":"daily","text":"pills"}`, "Reminder set for 1:00 AM every day: pills.")
		m.after(65*time.Second, "Sun 01:00 Reminder: pills.")
		m.Dismiss(m.Context())
		m.sleep(59 * time.Minute)
		m.after(2 * time.Minute)
	})
}

func TestSettingTheClockMovesAlarmsButNotCountdowns(t *testing.T) {
	onMachine(t, "2027-01-04 10:00:00", func(m *machine) {
		m.do("set_timer", `{"seconds":600}`, "10 minutes")
		m.do("set_reminder", `{"at":"2027-01-04T12:01","text":"lunch"}`, "12:01 PM today")
		m.with(func() { m.offset += 2 * time.Hour })
		m.after(2*time.Minute, "Mon 12:01 Reminder: lunch.")
		m.do("list_timers", `{"kind":"timer"}`, "has 8 minutes left")
	})
}

func TestWhatWasMissedIsToldOnceAfterSleepOrARestart(t *testing.T) {
	onMachine(t, "2027-01-04 10:00:00", func(m *machine) {
		m.do("set_timer", `{"seconds":600}`, "10 minutes")
		m.do("set_reminder", `{"at":"weekdays at noon","text":"walk"}`, "every weekday")
		m.sleep(time.Hour+10*time.Second, "Mon 11:00 Your timer for 10 minutes ran out 50 minutes ago.")
		m.quit()
		m.with(func() { m.away += 3 * time.Hour })
		m.start(m.store)
		m.after(time.Minute, "Mon 14:00 You missed the reminder for 12:00 PM today: walk.")
		m.do("list_timers", `{"day":"friday"}`, "Reminder for 12:00 PM every weekday: walk.")
		m.do("list_timers", `{"day":"2027-01-09"}`, "There are none on Saturday.")
	})
}

func TestRemindersAreCancelledByWordsOrTimeAndBadTimesAreNamed(t *testing.T) {
	onMachine(t, "2027-01-04 10:00:00", func(m *machine) {
		m.do("set_reminder", `{"at":"tomorrow 6 am and 7 am"}`, "Alarm set for 6:00 AM tomorrow. Alarm set for 7:00 AM tomorrow.")
		m.do("set_reminder", `{"at":"2027-01-04T22:00:00Z","text":"call the bank"}`, "5:00 PM today")
		m.do("cancel_timer", `{"kind":"alarm"}`, "which one?")
		m.do("cancel_timer", `{"label":"7"}`, "Cancelled 1 alarm.")
		m.do("cancel_timer", `{"label":"bank"}`, "Cancelled 1 reminder.")
		m.do("cancel_timer", `{"label":"all","kind":"timer"}`, "No timers")
		m.do("list_timers", "", "Alarm for 6:00 AM tomorrow.")
		for at, want := range map[string]string{
			"today at 9 am": "has passed", "2020-01-01 09:00": "has passed", "soonish": "not a time", "tomorrow": "not a time",
			"5 pm next fortnight": "not a time", "every 5 seconds": "once a minute",
		} {
			m.do("set_reminder", `{"at":"`+at+`"}`, want)
		}
	})
}
