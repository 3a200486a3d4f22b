package tray

import (
	"fmt"
	"strings"
	"testing"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
)

// panel is a menu that no desktop shows. systray keeps one for the whole process, so these tests run one at a time.
type panel struct {
	*menu
	view *view
	sent chan string
}

func newPanel() panel {
	sent := make(chan string)
	m := newMenu(Commands{
		Answer:      func(id int64, yes bool) { sent <- fmt.Sprint("answer ", id, " ", yes) },
		CancelTimer: func(id int64) { sent <- fmt.Sprint("cancel ", id) },
		Change:      func(key, value string) { sent <- key + "=" + value },
		Choices:     func() []config.Choice { return make([]config.Choice, 1) },
		Audience:    func() Audience { return Audience{} },
	})
	return panel{menu: m, view: newView(), sent: sent}
}

func (p panel) take(body event.Body) {
	p.view.apply(event.Event{Body: body})
	p.draw(p.view)
}

func (p panel) click(t *testing.T, i *item, want string) {
	t.Helper()
	i.ClickedCh <- struct{}{}
	if got := <-p.sent; got != want {
		t.Errorf("%q sent %q, want %q", i.shown.title, got, want)
	}
}

func TestYesAndNoAreThereOnlyForTheOpenQuestion(t *testing.T) {
	p := newPanel()
	p.take(event.Approval{ID: 7, Summary: "Delete it?"})
	p.take(event.Answered{ID: 6})
	if p.status.shown.title != "Delete it?" || p.yes.shown.title != "Yes" {
		t.Errorf("it shows %+v and %+v", p.status.shown, p.yes.shown)
	}
	p.click(t, p.yes, "answer 7 true")
	p.click(t, p.no, "answer 7 false")
	p.take(event.Answered{ID: 7})
	if p.yes.shown.title != "" || p.no.shown.title != "" {
		t.Error("the answers outlast the question")
	}
}

func TestASwitchShowsItsSettingAndSendsTheOpposite(t *testing.T) {
	p := newPanel()
	p.take(event.Settings{Name: "Friday", Muted: true})
	if !p.mute.Checked() || p.wake.Checked() || p.wake.shown.title != "Listen for “Friday”" {
		t.Errorf("it shows %+v and %+v", p.mute.shown, p.wake.shown)
	}
	p.click(t, p.mute, "speak.muted=false")
	p.click(t, p.wake, "listen.wake=true")
	p.click(t, p.login, "autostart=true")
}

func TestATimersItemCancelsTheTimerThatItShowsNow(t *testing.T) {
	p := newPanel()
	var timers []event.Timer
	for id := range int64(20) {
		timers = append(timers, event.Timer{ID: id, Name: fmt.Sprint("egg ", id), Due: "2026-01-02T15:04:05"})
	}
	p.take(event.Timers{Timers: timers})
	if p.timers.shown.title != "Timers (20)" || len(p.timers.items) != mostTimers {
		t.Errorf("%q has %d items", p.timers.shown.title, len(p.timers.items))
	}
	p.take(event.Timers{Timers: timers[19:]})
	first, second := p.timers.items[0], p.timers.items[1]
	if first.shown.title != "Cancel egg 19, due Fri 2 Jan 15:04" || second.shown.title != "" {
		t.Errorf("it shows %+v and %+v", first.shown, second.shown)
	}
	p.click(t, first, "cancel 19")
	p.take(event.Timers{})
	if p.timers.shown.title != "" {
		t.Error("an empty list is shown")
	}
}

func TestAChoiceTicksItsCurrentOptionAndSendsAnother(t *testing.T) {
	p := newPanel()
	options := []config.Option{{Value: "a", Label: "Ann"}, {Value: "b", Label: "Bob"}}
	p.offer([]config.Choice{{Key: "speak.voice", Title: "Voice", Current: "b", Options: options}})
	ann, bob := p.choices[0].items[0], p.choices[0].items[1]
	if ann.Checked() || !bob.Checked() {
		t.Errorf("it shows %+v and %+v", ann.shown, bob.shown)
	}
	p.click(t, ann, "speak.voice=a")
}

func TestALabelIsOneShortLineWithNoShortcutLetter(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"my_notes\n  .txt":       "my__notes .txt",
		strings.Repeat("é", 200): strings.Repeat("é", 89) + "…",
	} {
		if got := label(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
