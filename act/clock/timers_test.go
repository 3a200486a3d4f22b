package clock

import (
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/lang"
)

func TestATimerRingsUntilDismissedAndCanBeSnoozed(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
	onMachine(t, "2027-01-04 10:00:00", func(m *machine) {
		m.do("set_timer", `{"seconds":600}`, "10 minutes")
		m.do("set_reminder", `{"at":"2027-01-04T12:01","text":"lunch"}`, "12:01 PM today")
		m.with(func() { m.offset += 2 * time.Hour })
		m.after(2*time.Minute, "Mon 12:01 Reminder: lunch.")
		m.do("list_timers", `{"kind":"timer"}`, "has 8 minutes left")
	})
}

func TestWhatWasMissedIsToldOnceAfterSleepOrARestart(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	onMachine(t, "2027-01-04 10:00:00", func(m *machine) {
		m.do("set_reminder", `{"at":"tomorrow 6 am and 7 am"}`, "Alarm set for 6:00 AM tomorrow. Alarm set for 7:00 AM tomorrow.")
		m.do("set_reminder", `{"at":"2027-01-04T22:00:00Z","text":"call the bank"}`, "5:00 PM today")
		m.do("cancel_timer", `{"kind":"alarm"}`, "which one?")
		m.do("cancel_timer", `{"label":"7"}`, "Cancelled the alarm for 7:00 AM tomorrow.")
		m.do("cancel_timer", `{"label":"bank"}`, "Cancelled the reminder “call the bank”.")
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

func TestOnlyTheNamedTimersAreDismissed(t *testing.T) {
	t.Parallel()
	onMachine(t, "2027-01-04 10:00:00", func(m *machine) {
		m.do("set_timer", `{"seconds":60,"label":"tea"}`, "Tea timer")
		m.do("set_reminder", `{"at":"10:01 am","text":"pills"}`, "pills")
		m.do("set_timer", `{"seconds":600}`, "10 minutes")
		m.after(61*time.Second, "Mon 10:01 Your tea timer is up. Reminder: pills.")
		m.DismissOnly(m.Context(), []int64{1, 3})
		m.do("list_timers", "", "The reminder “pills” is ringing. The timer for 10 minutes has 8 minutes and 59 seconds left.")
		m.after(5*time.Minute+lookEvery, "Mon 10:06 Reminder: pills.")
		m.Remove(m.Context(), 2)
		m.do("list_timers", `{"kind":"reminder"}`, "No reminders are set.")
	})
}

func TestALongListIsCutShortOnlyInSpeech(t *testing.T) {
	t.Parallel()
	onMachine(t, "2027-01-04 10:00:00", func(m *machine) {
		for range mostSaid + 2 {
			m.do("set_timer", `{"seconds":60}`, "1 minute")
		}
		got := m.call("list_timers", "")
		if strings.Count(got.Text, "left.") != 12 || !strings.HasSuffix(got.Say, "has 1 minute left. There are 2 more.") {
			m.Errorf("the model reads %q, and the user hears %q", got.Text, got.Say)
		}
		if which := m.call("cancel_timer", ""); !lang.Asks(which.Reply) || !strings.HasSuffix(which.Text, "1 minute and 7 more") {
			m.Errorf("got %q", which.Text)
		}
	})
}
