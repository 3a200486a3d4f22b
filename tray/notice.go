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

// keep shows the notice for a cause, in place of that for another. An empty cause has none.
func (s *standing) keep(cause, title, text string, buttons ...button) {
	if cause == s.cause {
		return
	}
	if s.remove != nil {
		s.remove()
	}
	if *s = (standing{cause: cause}); cause != "" {
		s.remove = post(title, text, buttons)
	}
}

// notices decides which of them reach the desktop.
type notices struct {
	Commands
	ringing, question, welcome, offer standing
}

func (n *notices) show(v *view, e event.Event, notice event.Notice) {
	page, open := n.Audience(), button{"Open the page", n.Page}
	n.ringing.keep(v.ringing(), v.ringing(), "Say “stop” or “snooze”.", button{"Dismiss", n.Stop}, button{"Snooze", n.Snooze})
	if v.question.ID == 0 {
		n.question.keep("", "", "")
	}
	switch q, asked := e.Body.(event.Approval); {
	case notice.Offer != "" && hasButtons: // also beside the page, since it comes only once
		n.offer.keep(notice.Text, notice.Title, notice.Text, button{"Download", func() { n.Accept(notice.Offer) }}, button{"Not now", func() {}})
	case notice.Title == "" || page.Watching:
	case asked:
		buttons := []button{{"Yes", func() { n.Answer(q.ID, true) }}, {"No", func() { n.Answer(q.ID, false) }}}
		if excerpt(q.Detail) != q.Detail && page.Served { // nobody is to say yes to what they have not seen
			if buttons[0] = open; !page.Connected {
				go n.Page()
			}
		}
		n.question.keep(fmt.Sprint(q.ID), notice.Title, notice.Text, buttons...)
	case notice.Welcome && page.Served && hasButtons:
		n.welcome.keep("welcome", notice.Title, notice.Text, button{"Set up", n.Page})
	case notice.Welcome && page.Served:
		go n.Page()
		fallthrough
	default:
		go Notify(notice.Title, notice.Text)
	}
	if v.stage != idle || page.Watching {
		n.welcome.keep("", "", "")
	}
}

func (n *notices) close() {
	for _, s := range []*standing{&n.ringing, &n.question, &n.welcome, &n.offer} {
		s.keep("", "", "")
	}
}
