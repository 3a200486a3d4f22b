package brain

import (
	"time"

	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
)

// step is the whole state machine: a pure function from a state and an input to the next state, and what is to be done.
func step(s state, now time.Time, in input) (state, []effect) {
	m := &machine{state: s.clone(), now: now}
	m.expire()
	in.applyTo(m)
	m.settle()
	return m.state, m.effects
}

// machine is one step in the making.
type machine struct {
	state
	now     time.Time
	effects []effect
}

func (m *machine) do(e effect) { m.effects = append(m.effects, e) }

func (m *machine) publish(turn int64, body event.Body) { m.do(publish{turn: turn, body: body}) }

func (m *machine) newID() int64 {
	m.lastID++
	return m.lastID
}

func (timePassed) applyTo(*machine) {}

// expire closes the questions that have been open for too long. It comes before the input, so a late answer finds none.
func (m *machine) expire() {
	if m.approval.id != 0 && !m.now.Before(m.approval.until) {
		m.closeApproval(false)
	}
	if m.now.Sub(m.recent.askedAt) >= answerTime {
		m.recent.question = reflex.Command{}
	}
}

// settle begins whatever can begin now. Inputs only take things away and put them in line; the order is decided here.
func (m *machine) settle() {
	m.cutReplyShort()
	m.beginQueued()
	m.grantClaims()
	m.beginAnnouncement()
	if m.running() {
		return
	}
	if m.shown && !m.followUp.listening {
		m.shown = false
		m.publish(0, event.Idle{})
	}
	m.beginFollowUp()
}
