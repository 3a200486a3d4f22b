package clock

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	_ "time/tzdata"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// machine is a computer on a simulated clock, which can sleep, be set, and restart Jarvis.
type machine struct {
	*testing.T
	*Timers
	quit func()

	state        sync.Mutex
	zone         *time.Location
	offset, away time.Duration
	heard        []string
}

func onMachine(t *testing.T, start string, test func(m *machine)) {
	synctest.Test(t, func(t *testing.T) {
		m := &machine{T: t}
		m.zone, _ = time.LoadLocation("America/New_York")
		at, _ := time.ParseInLocation(time.DateTime, start, m.zone)
		m.offset = time.Until(at)
		data, _ := store.Open(t.Context(), filepath.Join(t.TempDir(), "data.db"))
		defer data.Close()
		m.start(data)
		defer func() { m.quit() }()
		test(m)
	})
}

func (m *machine) start(data *store.Store) {
	timers, boot := NewTimers(data), time.Now()
	timers.now = func() time.Time {
		m.state.Lock()
		defer m.state.Unlock()
		return time.Now().Add(m.offset + m.away).In(m.zone)
	}
	timers.uptime = func() (uint64, error) {
		m.state.Lock()
		defer m.state.Unlock()
		return uint64((time.Since(boot) + m.away).Seconds()), nil
	}
	hear := func(text string) {
		line := timers.now().Format("Mon 15:04 ") + text
		m.with(func() { m.heard = append(m.heard, line) })
	}
	ctx, cancel := context.WithCancel(m.Context())
	var running sync.WaitGroup
	running.Go(func() { timers.Ring(ctx, Bell{Sound: hear, Tell: hear, Show: func(event.Timers) {}}) })
	m.Timers, m.quit = timers, func() { cancel(); running.Wait() }
	synctest.Wait()
}

func (m *machine) with(change func()) {
	m.state.Lock()
	defer m.state.Unlock()
	change()
}

func (m *machine) call(tool, params string) act.Outcome {
	return m.callAs(act.Caller{}, act.Call{Tool: tool, Params: json.RawMessage(params)})
}

func (m *machine) callAs(caller act.Caller, call act.Call) act.Outcome {
	tools := m.Tools()
	gate := act.NewGate(append(tools, act.Undo(m.store, act.UndoersOf(tools)...))...)
	gate.Journal = m.store
	return gate.Do(m.Context(), &caller, call)
}

// says makes the call that the reflex makes of a request to cancel.
func (m *machine) says(kind, words, want string) act.Outcome {
	m.Helper()
	request := ability.Answer(words, m.now)
	for i, t := range request.Tokens {
		request.Words[i].Idle = frames(t.Word) || phrasing.NotLabels.Has(t.Word) || phrasing.Nouns.Has(t.Word)
	}
	command, _ := fillCancel(kind)(request)
	got := m.callAs(act.Caller{Words: words}, command.Calls[0])
	if !strings.Contains(got.Text, want) {
		m.Errorf("%s: %q, want %q", words, got.Text, want)
	}
	return got
}

func (m *machine) do(tool, params, want string) {
	m.Helper()
	if got := m.call(tool, params); !strings.Contains(got.Text, want) {
		m.Errorf("%s %s: %q, want %q", tool, params, got.Text, want)
	}
}

// after lets time pass, and checks all that was heard in it.
func (m *machine) after(d time.Duration, want ...string) {
	m.Helper()
	time.Sleep(d)
	synctest.Wait()
	m.with(func() {
		if strings.Join(m.heard, "\n") != strings.Join(want, "\n") {
			m.Errorf("heard %q, want %q", m.heard, want)
		}
		m.heard = nil
	})
}

// sleep suspends the machine, and lets Jarvis notice.
func (m *machine) sleep(d time.Duration, want ...string) {
	m.Helper()
	m.with(func() { m.away += d - lookEvery })
	m.after(lookEvery, want...)
}
