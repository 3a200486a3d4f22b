package reflex

import (
	"encoding/json"
	"fmt"
	"sync"
	"testing"

	"jarvis/act"
)

// converse gives what the last of some sentences does, each coming after the one before. Each is read twice at once, as
// when the key cuts a follow-up off, so that the race detector finds a command that changes as it is gone on from.
func converse(t *testing.T, r *Reflex, last Command, sentences ...string) string {
	for _, text := range sentences {
		var readers sync.WaitGroup
		var readings [2]Command
		for i := range readings {
			readers.Go(func() { readings[i], _ = r.MatchAfter(t.Context(), last, text) })
		}
		readers.Wait()
		last = readings[0]
	}
	return last.Ask + fmt.Sprint(last.Calls)
}

func TestASentenceGoesOnFromTheLastCommand(t *testing.T) {
	t.Parallel()
	r := load(t)
	const latestTimer = `[{change_timer {"action":"set","kind":"timer","label":"latest","seconds":%d}}]`
	for _, c := range [][]string{
		{"set a timer for five minutes", "make it ten", fmt.Sprintf(latestTimer, 600)},
		{"set a timer for 30 seconds", "No, 45.", fmt.Sprintf(latestTimer, 45)},
		{"set a timer for five minutes", "make it ten", "sorry, I meant an hour", fmt.Sprintf(latestTimer, 3600)},
		{"paanch minute ka timer lagao", "nahi, das minute", fmt.Sprintf(latestTimer, 600)},
		{"set a timer for five minutes", "Cancel that.", `[{cancel_timer {"kind":"timer","label":"latest"}}]`},
		{"set a timer for five minutes", "stop", `[]`},
		{"set a timer for five minutes", "make it snow", `[]`},
		{"set a timer for five minutes", "and mute", `[{volume {"action":"mute"}}]`},
		{"wake me at 6 tomorrow", "no, 6:30", `[{change_timer {"action":"move","at":"6:30","kind":"alarm","label":"latest"}}]`},
		{"wake me at 6 tomorrow", "and at 6:15", `[{set_reminder {"at":"2026-12-26T06:15"}}]`},
		{"what's the weather in Pune", "and tomorrow?", `[{get_weather {"day":"tomorrow","place":"pune"}}]`},
		{"will it rain tomorrow", "What about New Delhi?", `[{get_weather {"about":"rain","day":"tomorrow","place":"new delhi"}}]`},
		{"aaj Pune mein mausam kaisa hai", "aur kal?", `[{get_weather {"day":"tomorrow","place":"pune"}}]`},
		{"what's the weather", "and who won the match", `[]`},
		{"what's the date", "and tomorrow?", `[{get_datetime {"part":"date","day":"2026-12-26"}}]`},
		{"what are my reminders for today", "what about Monday", `[{list_timers {"day":"2026-12-28","kind":"reminder"}}]`},
		{"what's on my calendar today", "and on Monday?", `[{list_events {"when":"on Monday"}}]`},
		{"louder", "louder", `[{volume {"action":"up"}}]`},
		{"louder", "a bit more", "more", `[{volume {"action":"up"}}]`},
		{"mute", "more", `[]`},
		{"volume 50", "no, 30", `[{volume {"action":"set","level":30}}]`},
		{"what is 2 plus 3", "and times 4", `[{calculate {"expression":"(2 + 3) * 4"}}]`},
		{"make it ten", `[]`},
	} {
		if got := converse(t, r, Command{}, c[:len(c)-1]...); got != c[len(c)-1] {
			t.Errorf("%q gives %s", c, got)
		}
	}
}

func TestEachQuestionTakesItsAnswer(t *testing.T) {
	t.Parallel()
	r := load(t)
	for _, c := range [][]string{
		{"timer for pizza", "twelve", `[{set_timer {"label":"pizza","seconds":720}}]`},
		{"set a timer", "five, no, ten minutes", `[{set_timer {"seconds":600}}]`},
		{"set a timer for 10", `For 10 minutes?[]`},
		{"set a timer for 10", "yes", `[{set_timer {"seconds":600}}]`},
		{"set a timer for 10", "seconds", `[{set_timer {"seconds":10}}]`},
		{"remind me on February 30 at 9 am to pay", "the 28th of February", `[{set_reminder {"at":"2027-02-28T09:00","text":"pay"}}]`},
		{"set an alarm for next week at 8 am", "Tuesday", `[{set_reminder {"at":"2026-12-29T08:00"}}]`},
		{"add an event to my calendar tomorrow at 3 pm", "Dentist", `[{add_event {"title":"Dentist","at":"tomorrow at 3 pm"}}]`},
		{"when I say tea time set a timer", "4 minutes", `[{add_command {"phrase":"tea time","call":"set_timer {\"seconds\":240}"}}]`},
	} {
		if got := converse(t, r, Command{}, c[:len(c)-1]...); got != c[len(c)-1] {
			t.Errorf("%q gives %s", c, got)
		}
	}
	lacking := Naming("will it rain", act.Call{Tool: "get_weather", Params: json.RawMessage(`{"about":"rain"}`)}, "place")
	for answer, want := range map[string]string{
		"In Salem, Oregon.": `[{get_weather {"about":"rain","place":"Salem, Oregon"}}]`,
		"mute":              `[{volume {"action":"mute"}}]`, "who are you": `[]`, "no": `[]`,
	} {
		if got := converse(t, r, lacking, answer); got != want {
			t.Errorf("%q gives %s", answer, got)
		}
	}
}

func TestACorrectionInsideASentenceCountsItsLastValue(t *testing.T) {
	t.Parallel()
	r := load(t)
	for text, want := range map[string]string{
		"a timer for five minutes, no, make that ten":        `[{set_timer {"seconds":600}}]`,
		"timer for five no ten minutes":                      `[{set_timer {"seconds":600}}]`,
		"set a 5 minute, sorry, 15 minute tea timer":         `[{set_timer {"label":"tea","seconds":900}}]`,
		"timer for an hour, no wait, 30 minutes, no, 40":     `[{set_timer {"seconds":2400}}]`,
		"paanch, nahi, das minute ka timer lagao":            `[{set_timer {"seconds":600}}]`,
		"wake me tomorrow at 6 am, I mean 7":                 `[{set_reminder {"at":"2026-12-26T07:00"}}]`,
		"remind me on Monday at 5 pm to call, no, Tuesday":   `[{set_reminder {"at":"2026-12-29T17:00","text":"call"}}]`,
		"remind me at 5 pm to say no to Sam":                 `[{set_reminder {"at":"2026-12-25T17:00","text":"say no to Sam"}}]`,
		"remind me at 5 pm to book room no 12":               `[{set_reminder {"at":"2026-12-25T17:00","text":"book room no 12"}}]`,
		"what's the weather in Paris, no, London":            `[{get_weather {"place":"london"}}]`,
		"set a timer, no, set an alarm for 6 pm":             `[{set_reminder {"at":"2026-12-25T18:00"}}]`,
		"type five, no, ten":                                 `[{type_text {"text":"five, no, ten"}}]`,
		"set a timer for five minutes, no, make that a meal": `[]`,
	} {
		if got := converse(t, r, Command{}, text); got != want {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestOnlyARequestThatAlwaysMeansTheSameIsOffered(t *testing.T) {
	t.Parallel()
	r := load(t)
	call := act.Call{Tool: "volume", Params: json.RawMessage(`{"action":"mute"}`)}
	offer, _ := r.Offer("Jarvis, the baby is asleep.", call)
	want := `[{add_command {"phrase":"the baby is asleep","call":"volume {\"action\":\"mute\"}"}}]`
	if got := converse(t, r, offer, "Make it instant."); got != want {
		t.Errorf("got %s", got)
	}
	if _, offered := r.Offer("do the same again", call); offered {
		t.Error("a request that points back was offered")
	}
	if _, offered := r.Offer("nudge me", act.Call{Tool: "set_reminder", Params: json.RawMessage(`{"at":"2027-01-02T09:00"}`)}); offered {
		t.Error("a call with a date was offered")
	}
}
