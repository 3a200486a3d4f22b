package brain

import (
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/event"
)

// heardTime is how long after a ring a press of the key is taken as the answer to it. Later, the room may have been empty.
const heardTime = time.Minute

// debt is whether a timer is to be announced.
type debt int

const (
	notOwed       debt = iota
	owedAfterTurn      // the user cut its words off in order to speak
	owedNow
)

// ringingTimer is a timer, an alarm or a reminder that has fallen due and has not been dismissed.
type ringingTimer struct {
	event.Timer
	owed        debt
	first, last int64 // the announcements that it has been in
	heardAt     time.Time
}

func (t ringingTimer) heard(now time.Time) bool { return now.Sub(t.heardAt) < heardTime }

// announcement is the one that is sounding. Its id is 0 if there is none.
type announcement struct {
	id       int64
	ofTimers bool
}

func (in timersRing) applyTo(m *machine) {
	var timers []ringingTimer
	for _, timer := range in.timers {
		var ringing ringingTimer
		if i := slices.IndexFunc(m.timers, func(known ringingTimer) bool { return known.ID == timer.ID }); i >= 0 {
			ringing = m.timers[i]
		}
		ringing.Timer = timer
		if in.sound {
			ringing.owed = owedNow
		}
		timers = append(timers, ringing)
	}
	m.keepTimers(timers)
}

// keepTimers also ends an announcement whose timers have all gone.
func (m *machine) keepTimers(timers []ringingTimer) {
	m.timers = timers
	sounding := func(t ringingTimer) bool { return t.last == m.announcement.id }
	if m.announcement.ofTimers && !slices.ContainsFunc(timers, sounding) {
		m.silence()
	}
}

// beginAnnouncement waits for a microphone that the user is to speak into and for the speaker, but never for a turn's work.
func (m *machine) beginAnnouncement() {
	listening := m.mic.phase != closed || m.followUp.awaitsAnswer()
	if m.quitting || m.announcement.id != 0 || listening || len(m.speakers) > 0 {
		return
	}
	next, ofTimers := m.takeOwed()
	if !ofTimers {
		if len(m.announcements) == 0 {
			return
		}
		next, m.announcements = m.announcements[0], m.announcements[1:]
	}
	m.closeFollowUp()
	m.announcement, m.shown = announcement{id: next.id, ofTimers: ofTimers}, true
	m.do(beginTurn{id: next.id, request: next.request})
}

// takeOwed makes one announcement of all the timers that are owed one, if there are any.
func (m *machine) takeOwed() (next waiting, found bool) {
	var calls []string
	for i := range m.timers {
		timer := &m.timers[i]
		if timer.owed == notOwed || (timer.owed == owedAfterTurn && m.turn != 0) {
			continue
		}
		if next.id == 0 {
			next.id = m.newID()
		}
		if timer.first == 0 {
			timer.first = next.id
		}
		if timer.Kind != reminder { // the bell says all that matters, while a reminder is its words
			timer.heardAt = m.now
		}
		timer.owed, timer.last = notOwed, next.id
		calls = append(calls, timer.Ringing)
	}
	next.request.Announce = strings.Join(calls, " ")
	return next, next.id != 0
}

func (m *machine) announced(in finished) {
	m.announcement = announcement{}
	for i, timer := range m.timers {
		if timer.last == in.turn && in.done.Outcome == event.Completed {
			m.timers[i].heardAt = m.now
		}
	}
	if m.turn == 0 && m.followUp.occasion == nil {
		m.followUp.occasion = in.occasion
	}
}

// silence cuts the announcement off and dismisses nothing. What has not been heard is said again.
func (m *machine) silence() {
	if m.announcement.id == 0 {
		return
	}
	for i, timer := range m.timers {
		if timer.last == m.announcement.id && !timer.heard(m.now) {
			m.timers[i].owed = max(timer.owed, owedAfterTurn)
		}
	}
	m.do(cancel{id: m.announcement.id})
	m.ending = append(m.ending, m.announcement.id)
	m.announcement = announcement{}
}

// dismissHeard is what the key does.
func (m *machine) dismissHeard() {
	m.dismiss(func(t ringingTimer) bool { return t.heard(m.now) })
}

// dismissKnownBefore is what a stop does. It spares what had yet to sound when the stop's own turn began, which the user
// cannot have meant. A timer that is only shown, as during a call, is not spared.
func (m *machine) dismissKnownBefore(turn int64) {
	m.dismiss(func(t ringingTimer) bool {
		if t.first == 0 {
			return t.owed == notOwed
		}
		return t.first < turn
	})
}

func (m *machine) dismiss(meant func(ringingTimer) bool) {
	var gone []int64
	var kept []ringingTimer
	for _, timer := range m.timers {
		if meant(timer) {
			gone = append(gone, timer.ID)
		} else {
			kept = append(kept, timer)
		}
	}
	if len(gone) > 0 {
		m.keepTimers(kept)
		m.do(dismiss{timers: gone})
	}
}

func (in claimed) applyTo(m *machine) {
	switch in.turn {
	case m.turn:
		m.claims = append(m.claims, in.claim)
	case m.announcement.id:
		m.do(grant{claim: in.claim})
	}
}

func (in yielded) applyTo(m *machine) {
	m.claims, m.speakers = without(m.claims, in.claim), without(m.speakers, in.claim)
}

// grantClaims comes before the next announcement, so that no run of them can keep a reply from being said.
func (m *machine) grantClaims() {
	if m.announcement.id != 0 {
		return
	}
	for _, c := range m.claims {
		m.do(grant{claim: c})
	}
	m.speakers, m.claims = append(m.speakers, m.claims...), nil
}
