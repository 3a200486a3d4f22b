package brain

import "time"

// tapTime parts a tap from a hold.
const tapTime = 350 * time.Millisecond

// gesture is how the user has asked to be heard.
type gesture int

const (
	byKey  gesture = iota // which may be held
	byTap                 // of the menu or of a command
	byName                // which may have been misheard
)

// phase is what a recording waits for.
type phase int

const (
	closed  phase = iota // there is none
	held                 // the key's release
	tapped               // a pause, or a second press
	closing              // the last of its sound
)

// microphone is the running turn's recording.
type microphone struct {
	phase     phase
	recording *recording
	pressedAt time.Time
	lost      bool // a pause will end it, but its key may still be down
	answers   bool // it is for the open approval
}

func (mic microphone) awaitsUser() bool { return mic.phase == held || mic.phase == tapped }

// A press ends a recording, or answers an approval, or else interrupts whatever is going on and listens. What is dictated
// is no answer and no request, so that key interrupts a question too.
func (in pressed) applyTo(m *machine) {
	if m.quitting {
		return
	}
	if m.mic.awaitsUser() {
		if in.how != byName {
			m.endRecording()
		}
		return
	}
	interrupted, answers := m.running(), m.approval.id != 0 && !in.recording.dictation
	m.silence()
	if answers {
		m.do(hearAnswer{dialogue: m.approval.dialogue, recording: in.recording})
	} else {
		m.tellDropped(m.interrupt())
		m.begin(beginTurn{id: m.newID(), request: Request{spoken: true}, recording: in.recording, interrupted: interrupted})
	}
	m.mic = microphone{phase: held, recording: in.recording, pressedAt: m.now, answers: answers}
	if in.how != byKey {
		m.endAtPause()
	}
	if in.how != byName {
		m.dismissHeard() // last, since it writes to the disk, and the user is speaking already
	}
}

func (released) applyTo(m *machine) {
	switch {
	case m.mic.phase == held && m.now.Sub(m.mic.pressedAt) < tapTime:
		m.endAtPause()
	case m.mic.phase == held, m.mic.phase == tapped && m.mic.lost:
		m.endRecording()
	}
}

func (keyLost) applyTo(m *machine) {
	if m.mic.phase == held {
		m.mic.lost = true
		m.endAtPause()
	}
}

func (in recorded) applyTo(m *machine) {
	if in.recording == m.mic.recording {
		m.mic = microphone{}
	}
}

func (in dictated) applyTo(m *machine) {
	if in.recording == m.mic.recording && m.mic.awaitsUser() {
		m.endRecording()
	}
}

func (m *machine) endAtPause() {
	m.mic.phase = tapped
	m.do(endAtPause{recording: m.mic.recording})
}

func (m *machine) endRecording() {
	m.mic.phase = closing
	m.do(endRecording{recording: m.mic.recording})
}
