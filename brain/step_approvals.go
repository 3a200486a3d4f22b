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
	in.question.ID = m.newID()
	m.approval = openApproval{id: in.question.ID, until: m.now.Add(approvalTimeout), dialogue: in.dialogue}
	m.do(receipt{id: in.question.ID})
	m.publish(m.turn, in.question)
}

func (in answered) applyTo(m *machine) {
	if in.approval == m.approval.id {
		m.closeApproval(in.yes)
	}
}

// closeApproval is the only way for an approval to end, so each is answered once.
func (m *machine) closeApproval(yes bool) {
	if m.approval.id == 0 {
		return
	}
	m.publish(m.turn, event.Answered{ID: m.approval.id, Approved: yes})
	m.do(decide{dialogue: m.approval.dialogue, yes: yes})
	m.approval = openApproval{}
	if m.mic.answers {
		m.mic = microphone{}
	}
}
