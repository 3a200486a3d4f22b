package brain

import (
	"time"

	"jarvis/internal/base/event"
)

// approvalTimeout is how much silence counts as a no.
const approvalTimeout = 60 * time.Second

// openApproval is the question that the running turn waits on. Its id is 0 if there is none.
type openApproval struct {
	id       int64
	from     time.Time // when it begins to take an answer
	until    time.Time
	dialogue *dialogue
}

func (in asked) applyTo(m *machine) {
	if in.turn != m.turn || m.approval.id != 0 {
		m.do(decide{dialogue: in.dialogue, yes: false})
		return
	}
	if m.mic.awaitsUser() { // a dictation's, which would take the next press for its end
		m.endRecording()
	}
	in.question.ID, in.question.WaitMS = m.newID(), event.Moment.Milliseconds()
	m.approval = openApproval{id: in.question.ID, from: m.now.Add(event.Moment), until: m.now.Add(approvalTimeout), dialogue: in.dialogue}
	in.question.Until = m.approval.until
	m.do(receipt{id: in.question.ID})
	m.publish(m.turn, in.question)
}

// An answer that comes before the question can have been read was meant for something else.
func (in answered) applyTo(m *machine) {
	switch {
	case in.approval == 0 || in.approval != m.approval.id:
	case m.now.Before(m.approval.from):
		m.publish(m.turn, event.TooSoon{ID: in.approval})
	default:
		m.closeApproval(in.yes)
	}
}

// closeApproval is the only way for an approval to end, so each is answered once.
func (m *machine) closeApproval(yes bool) {
	if m.approval.id == 0 {
		return
	}
	m.publish(m.turn, event.Answered{ID: m.approval.id, Approved: yes, TimedOut: !m.now.Before(m.approval.until)})
	m.do(decide{dialogue: m.approval.dialogue, yes: yes})
	m.approval = openApproval{}
	if m.mic.answers {
		m.mic = microphone{}
	}
}
