package clock

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"jarvis/act"
)

const friday = "2027-01-08 10:00:00"

func TestCancellingOneDayOfARepeatSkipsThatDay(t *testing.T) {
	t.Parallel()
	for _, words := range []string{
		"Cancel Monday's alarm", "cancel the alarm on Monday",
		"delete my 7 am alarm for January 11", "skip my alarm", "cancel the next alarm",
	} {
		onMachine(t, friday, func(m *machine) {
			m.do("set_reminder", `{"at":"every weekday at 7 am"}`, "every weekday")
			m.says("alarm", words, "It will not ring on Monday. Otherwise the alarm for 7:00 AM every weekday stays.")
			m.do("list_timers", "", "every weekday, but not on Monday")
			m.sleep(69*time.Hour - time.Minute)
			m.after(2 * time.Minute)
			m.sleep(24*time.Hour - 2*time.Minute)
			m.after(65*time.Second, "Tue 07:00 Your alarm for 7:00 AM.")
		})
	}
}

func TestALaterDayIsSkippedWhenItComesAndUndoBringsItBack(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("set_reminder", `{"at":"every day at 7 am"}`, "every day")
		m.says("alarm", "cancel Sunday's alarm", "not ring on Sunday")
		m.says("alarm", "cancel Friday's alarm", "not ring on January 15") // today's has rung
		m.do("undo", "", "Undid cancelling the alarm")
		m.do("list_timers", `{"day":"2027-01-15"}`, "Alarm for")
		m.sleep(21*time.Hour - time.Minute)
		m.after(65*time.Second, "Sat 07:00 Your alarm for 7:00 AM.")
		m.Dismiss(m.Context())
		m.sleep(48*time.Hour - time.Minute)
		m.after(time.Minute, "Mon 07:00 Your alarm for 7:00 AM.")
	})
}

func TestASeriesGoesOnlyWhenItIsNamed(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("set_reminder", `{"at":"every weekday at 7 am"}`, "every weekday")
		m.says("alarm", "cancel the alarm on Mondays", "got no yes: Cancel the alarm for 7:00 AM every weekday, only every Monday?")
		m.says("alarm", "cancel Saturday's alarm", "which one?")
		m.says("alarm", "cancel the alarm for every weekday", "Cancelled the alarm for 7:00 AM every weekday.")
		m.do("list_timers", "", "No timers")
	})
}

func TestOfTwoThatFitNoneGoesUntilOneIsPicked(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("set_reminder", `{"at":"5 pm","text":"call Sam"}`, "call Sam")
		m.do("set_reminder", `{"at":"tomorrow 9 am","text":"call Sam about the party"}`, "the party")
		choices := m.says("reminder", "delete the reminder to call Sam", "“call Sam” for 5:00 PM today and the reminder").Choices()
		picked := act.Call{Tool: "cancel_timer", Params: json.RawMessage(`{"label":"call sam"}`), Pick: choices[1].Pick}
		if got := m.callAs(act.Caller{}, picked); got.Text != "Cancelled the reminder “call Sam about the party”." {
			m.Errorf("got %q", got.Text)
		}
		m.do("undo", "", "Undid")
		m.says("reminder", "delete all reminders about Sam", "“call Sam” for 5:00 PM today and the reminder “call Sam about the party” for")
		m.do("undo", "", "Undid")
		m.do("list_timers", "", "5:00 PM today: call Sam. Reminder for 9:00 AM tomorrow: call Sam about the party.")
	})
}

func TestAnotherTimersRingDoesNotDecideWhichIsCancelled(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("set_timer", `{"seconds":60,"label":"tea"}`, "Tea")
		m.do("set_timer", `{"seconds":600,"label":"pasta"}`, "Pasta")
		m.do("set_reminder", `{"at":"10:01 am","text":"pills"}`, "pills")
		m.after(61*time.Second, "Fri 10:01 Your tea timer is up. Reminder: pills.")
		m.says("timer", "cancel the timer", "the tea timer that is ringing and the pasta timer")
		m.says("timer", "cancel the tea timer", "Dismissed.")
		m.do("list_timers", "", "The reminder “pills” is ringing.")

		m.do("set_timer", `{"seconds":1,"label":"egg"}`, "Egg")
		m.after(2*time.Second, "Fri 10:01 Reminder: pills. Your egg timer is up.")
		m.Dismiss(m.Context())
		m.says("timer", "cancel the timer", "The egg timer has rung already. Cancel the pasta timer?")
		m.says("timer", "cancel the pasta timer", "Cancelled the pasta timer.")
	})
}

func TestAfterOutsideTextTheModelAsksBeforeItSetsOrCancels(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("set_reminder", `{"at":"tomorrow 7 am"}`, "Alarm set")
		for tool, params := range map[string]string{"set_timer": `{"seconds":5}`, "set_reminder": `{"at":"3 am"}`, "cancel_timer": `{}`} {
			if got := m.callAs(act.Caller{Model: true, Tainted: true}, act.Call{Tool: tool, Params: json.RawMessage(params)}); !got.Declined {
				m.Errorf("%s: %q", tool, got.Text)
			}
		}
		m.do("set_timer", `{"seconds":600}`, "Timer set")
		all := act.Call{Tool: "cancel_timer", Params: json.RawMessage(`{"label":"all"}`)}
		if got := m.callAs(act.Caller{Model: true, Words: "I no longer need that one"}, all); !got.Declined {
			m.Errorf("the model's own “all”: %q", got.Text)
		}
		m.do("undo", "", "Undid setting the timer for 10 minutes.")
		if got := m.call("list_timers", "").Text; !strings.HasPrefix(got, "Alarm for 7:00 AM tomorrow") {
			m.Errorf("left: %q", got)
		}
	})
}

func TestATimeDoesNotOutweighWhatTheReminderIsAbout(t *testing.T) {
	t.Parallel()
	onMachine(t, friday, func(m *machine) {
		m.do("set_reminder", `{"at":"Monday 9 am","text":"pay the rent"}`, "rent")
		m.do("set_reminder", `{"at":"Tuesday 9 am","text":"take the pills"}`, "pills")
		m.says("reminder", "cancel the pills reminder for Monday", "which one?")
		m.says("reminder", "cancel Monday's reminder to pay the rent", "Cancelled the reminder “pay the rent”.")
	})
}
