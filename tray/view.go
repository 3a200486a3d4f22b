package tray

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"jarvis/internal/base/event"
)

// look is what the icon shows.
type look string

const (
	idle         look = "Ready"
	listening    look = "Listening"
	thinking     look = "Thinking"
	transcribing look = "Recognising"
	acting       look = "Working"
	asking       look = "Waiting for your answer"
	speaking     look = "Speaking"
	muted        look = "Muted"
	controlling  look = "Voice control is on: say “go to sleep” to end it"
	troubled     look = "Needs attention"
)

// view is all that the tray shows. It follows the events and decides nothing.
type view struct {
	stage     look
	settings  event.Settings
	troubles  map[string]string
	download  string
	reply     string // the last one
	undoable  string
	micOpen   bool
	handsFree bool
	timers    []event.Timer
	question  event.Approval // zero when none is open
}

func newView() *view {
	return &view{stage: idle, settings: event.Settings{Name: "Jarvis"}, troubles: map[string]string{}}
}

// apply takes an event in, and returns the notice that it calls for, if any.
func (v *view) apply(e event.Event) event.Notice {
	switch body := e.Body.(type) {
	case event.Idle:
		v.stage = idle
	case event.Listening:
		v.stage = listening
	case event.Heard:
		spoken := v.stage == listening || v.stage == transcribing
		if spoken && v.settings.ShowHeard {
			return event.Notice{Title: v.settings.Name + " heard", Text: body.Text}
		}
	case event.Transcribing:
		v.stage = transcribing
	case event.Thinking:
		v.stage = thinking
	case event.Executing:
		v.stage = acting
	case event.Answered:
		if body.ID == v.question.ID {
			v.question = event.Approval{}
		}
		if v.stage == asking {
			v.stage = acting
		}
	case event.Approval:
		v.stage, v.question = asking, body
		keys := when(v.settings.ApproveKey != "", fmt.Sprintf("\n\nYes: %s. No: %s.", v.settings.ApproveKey, v.settings.DenyKey))
		covers := when(body.Covers != "", "\n\n"+body.Covers) // which is never cut off
		word := when(body.Word != "", "\n\nTo allow it, say “"+body.Word+"”.")
		return event.Notice{Title: body.Summary, Text: strings.TrimSpace(excerpt(action(body)) + covers + word + keys)}
	case event.Speaking:
		v.stage = speaking
	case event.Settings:
		v.settings = body
	case event.Microphone:
		v.micOpen = body.Open
	case event.VoiceControl:
		v.handsFree = body.On
	case event.Erased, event.Forgotten:
		v.reply = ""
	case event.Undoable:
		v.undoable = body.Change
	case event.Timers:
		v.timers = body.Timers
	case event.Progress:
		v.download = ""
		if body.Done < body.Total {
			v.download = fmt.Sprintf("%s, %d%%", body.Task, 100*body.Done/body.Total)
		}
	case event.Notice:
		return body
	case event.Error:
		v.download = ""
		return event.Notice{Title: v.settings.Name, Text: body.Message}
	case event.Response:
		v.reply = cmp.Or(body.Speak, v.reply)
		if v.settings.Muted && body.Speak != "" {
			return event.Notice{Title: v.settings.Name, Text: body.Speak}
		}
	case event.Trouble:
		return v.takeTrouble(body)
	}
	return event.Notice{}
}

// takeTrouble gives a notice only for a fault that is new.
func (v *view) takeTrouble(t event.Trouble) event.Notice {
	if t.Message == "" {
		delete(v.troubles, t.Topic)
		return event.Notice{}
	}
	if v.troubles[t.Topic] == t.Message {
		return event.Notice{}
	}
	v.troubles[t.Topic] = t.Message
	return event.Notice{Title: v.settings.Name, Text: t.Message}
}

// mostDetail is how many characters of a question's detail a notice shows.
const mostDetail = 150

// action is a question's detail, less what else a yes covers.
func action(q event.Approval) string {
	return strings.TrimRight(strings.TrimSuffix(q.Detail, q.Covers), "\n")
}

func fitsANotice(detail string) bool { return utf8.RuneCountInString(detail) <= mostDetail }

// excerpt fits a question's detail into a notice, and says so when that is not the whole of it.
func excerpt(detail string) string {
	if fitsANotice(detail) {
		return detail
	}
	runes := []rune(detail)
	return fmt.Sprintf("%s… (%d more characters are on the page)", string(runes[:mostDetail]), len(runes)-mostDetail)
}

func describe(t event.Timer) string {
	if t.Paused {
		return t.Name + ", paused"
	}
	due, _ := time.Parse("2006-01-02T15:04:05", t.Due)
	return t.Name + ", due " + due.Format("Mon 2 Jan 15:04")
}

// ringing is what the timers that ring have to say.
func (v *view) ringing() (text string) {
	for _, timer := range v.timers {
		text = strings.TrimSpace(text + " " + timer.Ringing)
	}
	return text
}

func (v *view) look() look {
	switch {
	case v.stage == transcribing:
		return thinking
	case v.stage != idle:
		return v.stage
	case len(v.troubles) > 0:
		return troubled
	case v.handsFree:
		return controlling
	case v.settings.Muted:
		return muted
	}
	return idle
}

// status is the first line of the menu, and the tooltip.
func (v *view) status() string {
	switch look := v.look(); {
	case v.question.ID != 0:
		return v.question.Summary
	case v.download != "":
		return v.download
	case look == troubled:
		return v.troubles[slices.Min(slices.Collect(maps.Keys(v.troubles)))]
	case look == idle && v.settings.Wake && v.micOpen:
		return "Say “" + v.settings.Name + "”"
	case look == idle && v.settings.Key != "":
		return "Hold " + v.settings.Key + " and speak"
	default:
		return string(look)
	}
}
