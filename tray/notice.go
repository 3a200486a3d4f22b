package tray

import (
	"fmt"

	"jarvis/internal/base/event"
)

// button is a choice on a notice.
type button struct {
	title string
	press func()
}

// standing is a notice that stays for as long as its cause does.
type standing struct {
	cause  string
	remove func()
}

func (s *standing) clear() {
	if s.remove != nil {
		s.remove()
	}
	*s = standing{}
}

// notices decides which of them reach the desktop.
type notices struct {
	Commands
	notify func(title, text string)
	post   func(title, text string, buttons []button) (remove func())

	ringing, question, welcome, offer standing
}

// keep shows the notice for a cause, in place of that for another. An empty cause has none.
func (n *notices) keep(s *standing, cause string, notice event.Notice, buttons ...button) {
	if cause == s.cause {
		return
	}
	s.clear()
	if cause != "" {
		*s = standing{cause: cause, remove: n.post(notice.Title, notice.Text, buttons)}
	}
}

func (n *notices) show(v *view, e event.Event, notice event.Notice) {
	page := n.Audience()
	n.ring(v.ringing())
	if v.question.ID == 0 {
		n.question.clear()
	}
	question, asked := e.Body.(event.Approval)
	switch {
	case notice.Offer != "" && hasButtons: // also beside the page, since it comes only once
		accept := button{title: "Download", press: func() { n.Accept(notice.Offer) }}
		n.keep(&n.offer, notice.Text, notice, accept, button{title: "Not now", press: func() {}})
	case notice.Title == "" || page.Watching:
	case asked:
		n.ask(question, notice, page)
	case notice.Welcome && page.Served && hasButtons:
		n.keep(&n.welcome, "welcome", notice, button{title: "Set up", press: n.Page})
	case notice.Welcome && page.Served:
		go n.Page()
		go n.notify(notice.Title, notice.Text)
	default:
		go n.notify(notice.Title, notice.Text)
	}
	if v.stage != idle || page.Watching {
		n.welcome.clear()
	}
}

func (n *notices) ring(text string) {
	notice := event.Notice{Title: text, Text: "Say “stop” or “snooze”."}
	dismiss := n.Dismiss
	if dismiss == nil {
		dismiss = n.Stop
	}
	n.keep(&n.ringing, text, notice, button{title: "Dismiss", press: dismiss}, button{title: "Snooze", press: n.Snooze})
}

func (n *notices) ask(q event.Approval, notice event.Notice, page Audience) {
	first := button{title: "Yes", press: func() { n.Answer(q.ID, true) }}
	no := button{title: "No", press: func() { n.Answer(q.ID, false) }}
	if !fitsANotice(action(q)) && page.Served { // nobody is to say yes to what they have not seen
		first = button{title: "Open the page", press: n.Page}
		if !page.Connected {
			go n.Page()
		}
	}
	n.keep(&n.question, fmt.Sprint(q.ID), notice, first, no)
}

func (n *notices) close() {
	for _, s := range []*standing{&n.ringing, &n.question, &n.welcome, &n.offer} {
		s.clear()
	}
}
