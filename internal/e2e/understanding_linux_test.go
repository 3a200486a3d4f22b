package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

func TestASentenceIsUnderstoodWholeOrGoesToTheModel(t *testing.T) {
	t.Parallel()
	const other = `{"intent":"other"}`
	cases := [][2]string{
		{"disable alarm for three pm", `"cancel_timer","params":{"kind":"alarm","label":"for three pm"}`},
		{"I would like to hear jazz music", `"play_music","params":{"query":"jazz music"}`},
		{"remove the list called party time", `"remove_from_list","params":{"list":"party time"}`},
		{"screenshot kaise lete hain", other},
		{"is it safe to lock my computer?", other},
		{"Type 2 diabetes, what is it?", other},
		{"bold that", other},
		{"remind me on February 30 at 9 am", `"ask":"There is no such day`},
		{"timer for 1:30", `"set_timer","params":{"seconds":90}`},
		{"timer for 3/4 of an hour", `{"seconds":2700}`},
		{"aadhe ghante ka timer", `{"seconds":1800}`},
		{"increase the pizza timer by 5 minutes", `{"action":"add","kind":"timer","label":"pizza","seconds":300}`},
		{"1 hour timer status", `"list_timers","params":{"kind":"timer","label":"1 hour"}`},
		{"10 minute timer for pizza", `{"label":"pizza","seconds":600}`},
		{"5 minute ka timer", `{"seconds":300}`},
		{"५ मिनट का टाइमर", `{"seconds":300}`},
		{"क्रोम खोलो", `{"app_name":"chrome"}`},
		{"what's tomorrow's date", `{"part":"date","day":"20`},
		{"tithi batao", `{"part":"date"}`},
		{"half a million plus one", `"500000 + 1"`},
		{"weather in Springfield, Oregon", `{"place":"springfield, oregon"}`},
		{"a timer for five minutes, no, make that ten", `{"seconds":600}`},
		{"make the pasta timer 12 minutes", `{"action":"set","kind":"timer","label":"pasta","seconds":720}`},
		{"how long is left on the rice timer", `{"kind":"timer","label":"rice"}`},
		{"is window ko band karo", `"close_window"`},
		{"when I say tea time set a timer for 4 minutes", `{"phrase":"tea time","does":"set a timer for 4 minutes"}`},
		{"jab main bolun chai, paanch minute ka timer lagao", `{"phrase":"chai",`},
		{"when I say wrap up, save and close this window", `{"phrase":"wrap up","does":"save and close this window"}`},
		{"will it rain tomorrow", `{"about":"rain","day":"tomorrow"}`},
		{"what alarms did I set", `"list_timers","params":{"kind":"alarm"}`},
		{"remind me at 9 every day except holidays to stretch", other},
		{"cancel everything except the 7 am alarm", other},
		{"turn the volume up in Spotify", other},
		{"lock the screen in ten minutes", other},
		{"what time is it in Narnia", other},
	}
	var sentences []string
	for _, c := range cases {
		sentences = append(sentences, c[0])
	}
	for i, line := range newJarvis(t, "").headless().explained(sentences) {
		if !strings.Contains(line, cases[i][1]) {
			t.Errorf("%q is %s", sentences[i], line)
		}
	}
}

func TestExplainGivesTheNextFiveTimes(t *testing.T) {
	t.Parallel()
	isWorkday := func(at, _ time.Time) bool { return at.Hour() == 7 && at.Weekday()%6 != 0 }
	isJanuary15 := func(at, _ time.Time) bool { return at.Format("01-02 15:04") == "01-15 09:00" }
	cases := []struct {
		text  string
		count int
		holds func(at, before time.Time) bool
	}{
		{"set a weekday alarm for 7 am", 5, isWorkday},
		{"set an alarm for 7 am Monday to Friday", 5, isWorkday},
		{"Somvar se shukravar subah 7 baje ka alarm lagao", 5, isWorkday},
		{"wake me at 7 every day except Sunday", 5, func(at, before time.Time) bool {
			return at.Hour() == 7 && at.Weekday() != time.Sunday && (before.IsZero() || at.Sub(before) < 50*time.Hour)
		}},
		{"remind me on 2087-01-15 at 9 am to pay the rent", 1, isJanuary15},
		{"remind me on 15/01/87 at 9 am to pay the rent", 1, isJanuary15},
		{"remind me every other day at 9 am to water the plants", 5, func(at, before time.Time) bool {
			return before.IsZero() || before.AddDate(0, 0, 2).Format(time.DateTime) == at.Format(time.DateTime)
		}},
	}
	var sentences []string
	for _, c := range cases {
		sentences = append(sentences, c.text)
	}
	for i, line := range newJarvis(t, "").headless().explained(sentences) {
		var got struct{ Due []time.Time }
		json.Unmarshal([]byte(line), &got)
		before := slices.Insert(slices.Clone(got.Due), 0, time.Time{})
		for n, at := range got.Due {
			if !cases[i].holds(at, before[n]) {
				t.Errorf("%q rings at %v", sentences[i], at)
			}
		}
		if len(got.Due) != cases[i].count {
			t.Errorf("%q is %s", sentences[i], line)
		}
	}
}

func TestAConversationCarriesItsLastTurn(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted).start()
	for _, exchange := range [][2]string{
		{"timer for pizza", "For how long?"},
		{"Say that again", "For how long?"},
		{"five", "Pizza timer set for 5 minutes."},
		{"make it ten", "The pizza timer has "},
		{"set a pasta timer for 8 minutes", "Pasta timer set"},
		{"pause the timer", "Which one?"},
		{"the pasta one", "The pasta timer is paused"},
		{"wake me at 6 tomorrow", "Alarm set for 6:00 AM tomorrow."},
		{"no, 6:30", "Alarm for 6:30 AM tomorrow."},
		{"cancel that", "Cancelled the alarm for 6:30 AM tomorrow."},
		{"100+10%", "110"},
		{"what time is it in Tokyo", "In Tokyo it's"},
		{"and in Lima?", "In Lima it's"},
	} {
		o := j.run("ask", exchange[0])
		if !strings.Contains(o.out+o.err, exchange[1]) {
			t.Errorf("%q: %+v", exchange[0], o)
		}
	}
	contains(t, j.do(event.OK, "list_timers"), "The pizza timer has 9 minutes")
}

func TestWhatTheModelDidWithOnePlainCallIsOfferedAsACommand(t *testing.T) {
	t.Parallel()
	model := scripted.New(t, scripted.Calls("set_timer", `{"seconds":180,"label":"tea"}`), scripted.Says("It is brewing."))
	j := newJarvis(t, muted+usingModel(model)).start()
	contains(t, j.run("ask", "the kettle has boiled").err, "make it instant")
	contains(t, j.must("ask", "--yes", "make it instant"), "Saved")
	contains(t, j.explain("The kettle has boiled."), `"command.run"`, `{"label":"tea","seconds":180}`)
}
