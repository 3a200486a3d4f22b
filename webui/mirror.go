package webui

import (
	"slices"
	"sync"

	"jarvis/internal/base/event"
)

const (
	// keptTurns is how far back a tab can catch up, and keptResult how many characters it gets of each tool's result.
	keptTurns, keptResult = 40, 4000
	// backlog is how far a tab may fall behind before it is dropped.
	backlog = 1024
)

// mirror passes the events on to the tabs, and keeps those that a new tab needs to catch up.
type mirror struct {
	mu   sync.Mutex
	kept []event.Event
	// unkept are the running turns that hold a password, or tell of a forgotten fact.
	unkept []int64
	tabs   map[*tab]struct{}
}

type tab struct {
	events  chan event.Event // closed once it has stalled
	visible bool
}

func (m *mirror) follow(events <-chan event.Event) {
	for e := range events {
		m.pass(e)
	}
}

func (m *mirror) pass(e event.Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.keep(e)
	for t := range m.tabs {
		select {
		case t.events <- e:
		default:
			delete(m.tabs, t)
			close(t.events)
		}
	}
}

func (m *mirror) drop(outdated func(old event.Event) bool) {
	m.kept = slices.DeleteFunc(m.kept, outdated)
}

func (m *mirror) keep(e event.Event) {
	if m.leavesOut(e) {
		return
	}
	switch body := e.Body.(type) {
	case event.Notice, event.Progress, event.Hearing, event.TooSoon:
		return
	case event.Erased, event.Forgotten:
		m.drop(func(old event.Event) bool { return old.Turn != 0 && !isQuestion(old) })
		return
	case event.Secret:
		m.drop(func(old event.Event) bool { return old.Turn == e.Turn && !isQuestion(old) })
		return
	case event.Answered:
		m.drop(func(old event.Event) bool {
			q, is := old.Body.(event.Approval)
			return is && q.ID == body.ID
		})
		if !body.TimedOut || slices.Contains(m.unkept, e.Turn) {
			return
		}
	case event.Trouble:
		m.drop(func(old event.Event) bool {
			t, is := old.Body.(event.Trouble)
			return is && t.Topic == body.Topic
		})
	case event.Executing:
		if len(body.Params) > keptResult {
			e.Body = event.Executing{Tool: body.Tool}
		}
	case event.ToolResult:
		if runes := []rune(body.Result); len(runes) > keptResult {
			body.Result = string(runes[:keptResult]) + "…"
			e.Body = body
		}
	case event.Response:
		body.Actions = nil // each has had its own event
		e.Body = body
	case event.Done:
		if m.leftNothing(e.Turn) {
			m.drop(func(old event.Event) bool { return old.Turn == e.Turn })
			return
		}
		m.dropOldestTurn()
	case event.Error:
		if e.Turn == 0 {
			return
		}
	default:
		if e.Turn == 0 {
			kind := e.Type()
			m.drop(func(old event.Event) bool { return old.Turn == 0 && old.Type() == kind })
		}
	}
	m.kept = append(m.kept, e)
}

// leavesOut reports whether an event is of a turn that is not to be kept. Its question is, for as long as that is open.
func (m *mirror) leavesOut(e event.Event) bool {
	unkept := slices.Contains(m.unkept, e.Turn)
	switch e.Body.(type) {
	case event.Secret, event.Forgotten:
		if e.Turn != 0 && !unkept {
			m.unkept = append(m.unkept, e.Turn)
		}
		return false
	case event.Approval, event.Answered:
		return false
	case event.Done:
		m.unkept = slices.DeleteFunc(m.unkept, func(turn int64) bool { return turn == e.Turn })
	}
	return unkept
}

func isQuestion(e event.Event) bool {
	_, is := e.Body.(event.Approval)
	return is
}

// leftNothing reports whether a turn was only a request that was withdrawn, or an announcement, which may come again and again.
func (m *mirror) leftNothing(turn int64) bool {
	var last event.Body
	for _, e := range m.kept {
		if e.Turn != turn {
			continue
		}
		if response, is := e.Body.(event.Response); is && response.Unasked {
			return true
		}
		last = e.Body
	}
	_, onlyWaited := last.(event.Queued)
	return onlyWaited
}

func (m *mirror) dropOldestTurn() {
	var finished []int64
	for _, e := range m.kept {
		if _, done := e.Body.(event.Done); done {
			finished = append(finished, e.Turn)
		}
	}
	if len(finished) >= keptTurns {
		m.drop(func(old event.Event) bool { return old.Turn == finished[0] })
	}
}

// join adds a tab, and returns what it has missed: all that is kept, or only the open question.
func (m *mirror) join(catchUp bool) (t *tab, missed []event.Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	t = &tab{events: make(chan event.Event, backlog)}
	m.tabs[t] = struct{}{}
	for _, e := range m.kept {
		if catchUp || isQuestion(e) {
			missed = append(missed, e)
		}
	}
	return t, missed
}

func (m *mirror) leave(t *tab) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.tabs, t)
}

func (m *mirror) setVisible(t *tab, visible bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	t.visible = visible
}

// Tabs reports whether any tab is connected, and whether any is in front of the user.
func (s *Server) Tabs() (connected, visible bool) {
	s.mirror.mu.Lock()
	defer s.mirror.mu.Unlock()
	for t := range s.mirror.tabs {
		connected, visible = true, visible || t.visible
	}
	return connected, visible
}
