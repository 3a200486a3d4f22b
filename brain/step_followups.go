package brain

import "jarvis/internal/base/event"

// followUp is the wait for a further sentence. No turn begins unless that is meant for Jarvis.
type followUp struct {
	occasion  *Occasion // nil if none is due
	id        int64     // 0 until it has begun
	listening bool      // the views have been told of it
}

func (f followUp) awaitsAnswer() bool { return f.occasion != nil && f.occasion.Question }

func (m *machine) beginFollowUp() {
	if m.followUp.occasion == nil && m.handsFree && !m.quitting {
		m.followUp.occasion = &Occasion{}
	}
	if m.followUp.occasion == nil || m.followUp.id != 0 {
		return
	}
	occasion := *m.followUp.occasion
	occasion.HandsFree = m.handsFree
	m.followUp.id = m.newID()
	m.do(beginFollowUp{id: m.followUp.id, occasion: occasion, recent: m.recent})
}

func (m *machine) closeFollowUp() {
	if m.followUp.id != 0 {
		m.do(cancel{id: m.followUp.id})
	}
	m.followUp = followUp{}
}

func (in followUpReady) applyTo(m *machine) {
	if in.id == m.followUp.id && !m.handsFree { // which the views show by itself
		m.followUp.listening, m.shown = true, true
		m.publish(0, event.Listening{FollowUp: true})
	}
}

func (in followUpEnded) applyTo(m *machine) {
	if in.id != m.followUp.id {
		return
	}
	m.followUp = followUp{}
	if in.request != nil {
		m.queue = append(m.queue, waiting{id: m.newID(), request: *in.request})
	}
}
