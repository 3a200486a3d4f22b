package brain

import (
	"slices"

	"jarvis/internal/base/event"
)

// The store is erased in the same step that ends the turns, so that none can begin in between and read it.
func (erased) applyTo(m *machine) {
	m.tellDropped(m.endEverything())
	m.recent, m.erased = recent{}, m.lastID
	m.do(erase{})
}

// No reply so far is said again, nor that of the running turn, since any of them may tell of the fact.
func (in forgot) applyTo(m *machine) {
	m.recent, m.unrepeatable = recent{}, m.lastID
	m.publish(in.turn, event.Forgotten{})
}

func (in heldSecret) applyTo(m *machine) {
	if in.turn == m.turn || slices.Contains(m.ending, in.turn) {
		m.recent, m.unrepeatable = recent{}, max(m.unrepeatable, in.turn)
		m.publish(in.turn, event.Secret{})
	}
}
