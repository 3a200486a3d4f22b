package clock

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"jarvis/act"
)

func TestAPausedTimerStandsStillAcrossARestart(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("set_timer", `{"seconds":300,"label":"rice"}`, "Rice")
		m.after(time.Minute)
		m.do("change_timer", `{"action":"pause"}`, "The rice timer is paused, with 4 minutes left.")
		m.after(time.Hour)
		m.quit()
		m.start(m.store)
		m.do("change_timer", `{"action":"add","seconds":60}`, "paused, with 5 minutes left")
		m.do("set_timer", `{"seconds":3000,"label":"bread"}`, "Bread")
		m.do("change_timer", `{"action":"resume"}`, "The rice timer has 5 minutes left.")
		m.after(301*time.Second, "Fri 11:06 Your rice timer is up.")
	})
}

func TestATimerIsLengthenedShortenedAndRestarted(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("change_timer", `{"action":"add","seconds":60}`, "No timers are running")
		m.do("change_timer", `{"action":"set","label":"pasta","seconds":600}`, "Pasta timer set for 10 minutes.")
		m.do("set_timer", `{"seconds":120}`, "Timer set")
		m.after(time.Minute)
		m.do("change_timer", `{"action":"add","seconds":60}`, "which one?")
		m.do("change_timer", `{"action":"set","label":"pasta","seconds":720}`, "The pasta timer has 11 minutes left.")
		m.do("change_timer", `{"action":"subtract","label":"pasta","seconds":900}`, "has only 11 minutes left")
		m.do("change_timer", `{"action":"restart","label":"pasta"}`, "has 12 minutes left")
		m.do("undo", "", "Undid changing the pasta timer")
		m.do("list_timers", `{"label":"pasta"}`, "The pasta timer has 11 minutes left.")
		m.do("list_timers", `{"label":"rice"}`, "None is called “rice”. The timer for 2 minutes")
		m.after(61*time.Second, "Fri 10:02 Your timer for 2 minutes is up.")
		m.Dismiss(m.Context()) // as the key does
		m.do("change_timer", `{"action":"add","label":"2 minutes","seconds":30}`, "has 30 seconds left")
	})
}

func TestAMovedAlarmKeepsWhatWasNotSaid(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ at, change, want string }{
		{"Monday 7 am", `"action":"move","at":"to 6:30"`, "Alarm for 6:30 AM on Monday."},
		{"Monday 7 pm", `"action":"move","at":"to 6:30"`, "Alarm for 6:30 PM on Monday."},
		{"Monday 7 am", `"action":"move","at":"Wednesday"`, "Alarm for 7:00 AM on Wednesday."},
		{"Monday 7 am", `"action":"subtract","seconds":900`, "Alarm for 6:45 AM on Monday."},
		{"every weekday at 7 am", `"action":"move","at":"7:30"`, "Alarm for 7:30 AM every weekday."},
		{"every Monday at 7 am", `"action":"move","at":"to Tuesday"`, "Alarm for 7:00 AM every Tuesday."},
		{"monthly on the 3rd at 7 am", `"action":"move","at":"8"`, "Alarm for 8:00 AM on February 3, then every month."},
		{
			"every weekday at 7 am", `"action":"move","label":"tuesday","at":"8"`,
			"Alarm for 7:00 AM every weekday, but not on Tuesday. Alarm for 8:00 AM on Tuesday.",
		},
	} {
		onMachine(t, friday, func(m *machine) {
			m.do("set_reminder", fmt.Sprintf(`{"at":%q}`, c.at), "Alarm set")
			before := m.call("list_timers", "").Text
			m.do("change_timer", `{"action":"move","at":"February 30"}`, "no such day")
			m.do("change_timer", "{"+c.change+"}", c.want)
			m.do("undo", "", "Undid changing")
			if after := m.call("list_timers", "").Text; after != before {
				m.Errorf("%s: undone, it is %q", c.change, after)
			}
		})
	}
}

func TestTimersAreNamedByPlaceStretchAndAnyFormOfAWord(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("set_reminder", `{"at":"every day at 7 am"}`, "every day")
		m.do("set_reminder", `{"at":"Wednesday 9 am","text":"water the plants"}`, "plants")
		m.do("set_reminder", `{"at":"5 pm","text":"call Sam"}`, "Sam")
		m.do("list_timers", `{"kind":"reminder","day":"next week"}`, "Reminder for 9:00 AM on Wednesday")
		m.do("list_timers", `{"kind":"reminder","day":"this weekend"}`, "There are none from January 9 to January 10.")
		m.do("cancel_timer", `{"kind":"alarm","label":"this weekend"}`, "It will not ring from January 9 to January 10.")
		m.do("cancel_timer", `{"kind":"reminder","label":"latest"}`, "call Sam")
		m.do("cancel_timer", `{"label":"plant watering"}`, "water the plants")
	})
}

func TestTheNextTimesOfSeveralCallsAreMerged(t *testing.T) {
	t.Parallel()
	zone, _ := time.LoadLocation("America/New_York")
	var calls []act.Call
	for _, at := range []string{"2027-03-13T08:00", "2027-03-13T20:00"} {
		calls = append(calls, act.Call{Tool: "set_reminder", Params: json.RawMessage(`{"at":"` + at + `","repeat":"every day"}`)})
	}
	got, _ := json.Marshal(Due(calls, time.Date(2027, 3, 13, 6, 0, 0, 0, zone), 3))
	if want := `["2027-03-13T08:00:00-05:00","2027-03-13T20:00:00-05:00","2027-03-14T08:00:00-04:00"]`; string(got) != want {
		t.Errorf("got %s", got)
	}
}
