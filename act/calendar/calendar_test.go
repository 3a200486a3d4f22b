package calendar

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/lang"
	"jarvis/internal/testbed/kittest"
)

func oneEvent(title string, start time.Time) string {
	const form = "20060102T150405Z"
	return "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:1\r\nSUMMARY:" + title + "\r\nDTSTART:" + start.UTC().Format(form) +
		"\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
}

func TestEventsAreAddedListedRemovedAndBroughtBack(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Call("list_events").Gives("Your calendar has nothing ahead.")
	const title = "Dentist; bring x-rays, forms\nEND:VEVENT"
	h.Call("add_event", "title", title, "at", "tomorrow at 3 pm").Succeeds("tomorrow at 3:00 PM")
	h.Call("add_event", "title", "Holiday", "at", "tomorrow").Succeeds("Holiday tomorrow.")
	h.Call("add_event", "title", "x", "at", "February 30 at 9").Fails("is not a day")
	h.Call("list_events", "when", "tomorrow").
		Gives("You have Holiday tomorrow and Dentist; bring x-rays, forms END:VEVENT tomorrow at 3:00 PM.")
	h.Call("list_events", "when", "today").Succeeds("nothing then")
	h.Call("remove_event", "when", "tomorrow").Fails("which one")
	h.Call("remove_event", "title", "all").IsDeclined()
	h.Call("remove_event", "title", "my dentist's appointment").Succeeds("Removed Dentist")
	h.Call("list_events", "title", "dentist").Succeeds("nothing like")
	h.Call("undo").Succeeds()
	h.Call("list_events", "when", "tomorrow at 3").Succeeds("Dentist")
}

func TestOneDayOfARepeatCanBeRemovedAndAllOfItOnlyAfterAYes(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Call("add_event", "title", "Yoga", "at", "every day at 7 am").Succeeds("every day")
	h.Call("remove_event", "title", "yoga", "when", "tomorrow").Succeeds()
	h.Call("list_events", "when", "tomorrow").Succeeds("nothing")
	h.Call("list_events", "when", "the day after tomorrow").Succeeds("Yoga", "7:00 AM")
	h.Call("remove_event", "title", "yoga").IsDeclined("with all the repeats")
	h.Allow("remove_event", "title", "yoga").Succeeds()
	if text, _ := os.ReadFile(h.Path("Documents/Jarvis/calendar.ics")); strings.Contains(string(text), "VEVENT") {
		t.Errorf("the file is %s", text)
	}
}

func TestASubscriptionIsOnlyReadAndItsAddressIsNeverTold(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	address, change := kittest.Serve(t, "")
	h.Settings.Calendar.Sources = []string{address + "/private-SECRET/basic.ics", "lost.ics"}
	h.Call("list_events").Succeeds("127.0.0.1 cannot be read: it answered 503", "lost.ics cannot be read").Omits("SECRET")
	h.Settings.Calendar.Sources = h.Settings.Calendar.Sources[:1]
	change(oneEvent("Review", time.Now().Add(48*time.Hour)))
	h.Call("list_events").Succeeds("Review").IsOutside(true)
	h.Call("remove_event", "title", "review").Fails("only read")
	change("<html>Sign in</html>")
	h.AgeCopies(3 * time.Hour)
	h.Call("list_events").Succeeds("Review", "from 3 hours ago").Omits("SECRET")
	h.Settings.Calendar.Sources = []string{"http://127.0.0.1:0/SECRET"}
	h.Call("list_events").Succeeds("cannot be read").Omits("SECRET")
}

func TestANoticeComesBeforeAnEvent(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Put("soon.ics", oneEvent("Stand-up", time.Now().Add(5*time.Minute)))
	h.Put("later.ics", oneEvent("Lunch", time.Now().Add(time.Hour)))
	h.Settings.Calendar.Sources = []string{"soon.ics", "later.ics"}
	var notices []string
	h.Kit.Notify = func(title string, text lang.Phrase) { notices = append(notices, title+": "+text.In(nil)) }
	ctx, stop := context.WithCancel(t.Context())
	stop()
	diaryOf(h.Kit).watch(ctx)
	if len(notices) != 1 || !strings.HasPrefix(notices[0], "Stand-up: Begins at") {
		t.Errorf("got %q", notices)
	}
}
