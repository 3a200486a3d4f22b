package brain

import (
	"slices"

	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
)

// maxTurns bounds the requests that are running or waiting.
const maxTurns = 32

var errQuitting = replies.Say("request.quitting").Err()

func (in submitted) applyTo(m *machine) {
	if in.answers && !in.stops && m.approval.id != 0 {
		answered{approval: m.approval.id, yes: in.yes}.applyTo(m)
		return
	}
	if in.stops {
		in.request.dropped = m.stop()
	}
	if in.request.byButton {
		sinceLast := m.now.Sub(m.pressedAt)
		m.pressedAt = m.now
		if sinceLast < event.Moment { // the second half of a double click
			return
		}
	}
	in.request.madeAt = m.now
	switch {
	case m.quitting:
		m.do(receipt{err: errQuitting})
	case in.request.Announce != "":
		m.announcements = append(m.announcements, m.accept(in.request))
	case len(m.queue)+1 >= maxTurns: // one is running, or there would be no queue
		m.do(receipt{err: replies.Say("request.too_many").Int("limit", maxTurns).Err()})
	default:
		accepted := m.accept(in.request)
		m.queue = append(m.queue, accepted)
		if m.turn != 0 && in.request.isWords() {
			m.publish(accepted.id, event.Queued{Text: in.request.Text})
		}
	}
}

// cutReplyShort ends the saying of a reply that is on show, once the user has typed something else.
func (m *machine) cutReplyShort() {
	isTyped := func(w waiting) bool { return w.request.Typed }
	if m.turn != 0 && m.concluded == m.turn && m.cutShort != m.turn && slices.ContainsFunc(m.queue, isTyped) {
		m.cutShort = m.turn
		m.do(cancel{id: m.turn})
	}
}

func (m *machine) accept(r Request) waiting {
	id := m.newID()
	m.do(receipt{id: id})
	return waiting{id: id, request: r}
}

func (m *machine) beginQueued() {
	if m.turn != 0 || len(m.queue) == 0 {
		return
	}
	next := m.queue[0]
	m.queue = m.queue[1:]
	m.begin(beginTurn{id: next.id, request: next.request})
}

func (m *machine) begin(turn beginTurn) {
	m.closeFollowUp()
	m.turn, m.shown = turn.id, true
	turn.recent = m.recent
	m.do(turn)
}

func (in reported) applyTo(m *machine) {
	_, isResult := in.body.(event.ToolResult)
	_, isStage := in.body.(event.Speaking)
	switch {
	case in.turn == m.turn:
	case in.turn == m.announcement.id && (!isStage || m.turn == 0): // the views show the stage of the turn beside it
	case isResult && slices.Contains(m.ending, in.turn) && in.turn > m.erased: // one that was cut off still tells what it did
	default:
		return
	}
	m.publish(in.turn, in.body)
}

func (in understood) applyTo(m *machine) {
	if in.turn != m.turn || in.command.Intent == reflex.Repeat { // what is said again is still open
		return
	}
	m.recent.question, m.recent.askedAt = in.command, m.now
	if in.command.Intent == reflex.Cancel {
		m.dismissKnownBefore(in.turn)
	}
}

func (in replied) applyTo(m *machine) {
	if in.turn == m.turn {
		m.concluded = in.turn
	}
	if in.reply.text != "" && in.turn > m.unrepeatable && (in.turn == m.turn || in.turn == m.announcement.id) {
		m.recent.reply = in.reply
	}
}

func (in finished) applyTo(m *machine) {
	if in.dictation != nil && in.turn == m.turn {
		defer pressed{how: byTap, recording: in.dictation}.applyTo(m)
	}
	if in.turn == m.cutShort && in.done.Outcome == event.Stopped {
		in.done.Outcome = event.Completed
	}
	switch in.turn {
	case m.turn:
		m.leaveTurn()
		m.followUp = followUp{occasion: in.occasion}
		if m.announcement.id != 0 { // the views have shown the turn's stage in its place
			m.publish(m.announcement.id, event.Speaking{})
		}
	case m.announcement.id:
		m.announced(in)
	default:
		m.ending = without(m.ending, in.turn)
	}
	m.publish(in.turn, in.done)
}

// leaveTurn lets go of all that the running turn holds.
func (m *machine) leaveTurn() {
	m.closeApproval(false)
	m.turn, m.mic = 0, microphone{}
	m.speakers, m.claims = nil, nil
}

// A withdrawn turn keeps its place until it has finished, so that the next does not overtake its last action.
func (in withdrawn) applyTo(m *machine) {
	switch in.turn {
	case 0:
	case m.turn:
		m.do(cancel{id: m.turn})
		m.closeApproval(false)
	case m.announcement.id:
		m.silence()
	default:
		m.queue = m.withdraw(m.queue, in.turn)
		m.announcements = m.withdraw(m.announcements, in.turn)
	}
}

func (m *machine) withdraw(line []waiting, id int64) []waiting {
	i := slices.IndexFunc(line, func(w waiting) bool { return w.id == id })
	if i < 0 {
		return line
	}
	m.drop(line[i])
	return slices.Delete(line, i, i+1)
}

// drop ends requests that have never begun.
func (m *machine) drop(line ...waiting) {
	for _, w := range line {
		m.publish(w.id, event.Done{Outcome: event.Stopped})
	}
}

// interrupt ends the running turn without waiting for it to finish, and drops those behind it, which it counts.
func (m *machine) interrupt() (dropped int) {
	if m.turn != 0 {
		m.do(cancel{id: m.turn})
		m.ending = append(m.ending, m.turn)
		m.leaveTurn()
	}
	m.drop(m.queue...)
	dropped, m.queue = len(m.queue), nil
	return dropped
}

func (m *machine) tellDropped(requests int) {
	if requests > 0 {
		m.do(tellDropped{requests: requests})
	}
}

func (m *machine) endEverything() (dropped int) {
	dropped = m.interrupt()
	m.silence()
	m.drop(m.announcements...)
	m.announcements = nil
	m.closeFollowUp()
	return dropped
}

func (stopped) applyTo(m *machine) { m.tellDropped(m.stop()) }

func (m *machine) stop() (dropped int) {
	dropped = m.endEverything()
	m.dismissKnownBefore(m.lastID + 1)
	return dropped
}

func (halted) applyTo(m *machine) {
	m.tellDropped(m.endEverything())
	for i := range m.timers {
		m.timers[i].owed = notOwed // the clock sounds it again in its time
	}
}

func (quit) applyTo(m *machine) {
	halted{}.applyTo(m)
	m.quitting = true
}

func without[T comparable](items []T, unwanted T) []T {
	return slices.DeleteFunc(items, func(item T) bool { return item == unwanted })
}
