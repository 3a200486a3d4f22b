package brain

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/act"
	"jarvis/brain/agent"
	"jarvis/brain/llm"
	"jarvis/brain/reflex"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// stage is a brain on a simulated clock, in which each stage of a turn takes a second.
type stage struct {
	*Brain
	events <-chan event.Event
	mu     sync.Mutex
	lines  []string // what the user will say
	nearby []string // and what is said with no key, after each reply
	ran    []string
	hums   atomic.Int32
}

func second(ctx context.Context) error { return act.Sleep(ctx, time.Second) }

func (s *stage) Listen(ctx context.Context, r Recording) (string, error) {
	r.Ready()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-r.Released:
	case <-r.Tapped:
		second(ctx)
	}
	r.Ended()
	return s.Transcribe(ctx, audio.Clip{})
}

func (s *stage) Transcribe(ctx context.Context, _ audio.Clip) (string, error) {
	s.mu.Lock()
	line := s.lines[0]
	s.lines = s.lines[1:]
	s.mu.Unlock()
	return line, second(ctx)
}

func (*stage) Say(ctx context.Context, _ string, started func()) error {
	started()
	return second(ctx)
}

// Overhear takes a line that begins with an exclamation mark as having had the name.
func (s *stage) Overhear(ctx context.Context, _ Occasion, ready func()) (text string, named bool) {
	s.mu.Lock()
	if len(s.nearby) > 0 {
		text, s.nearby = s.nearby[0], s.nearby[1:]
	}
	s.mu.Unlock()
	if text != "" {
		ready()
		second(ctx)
	}
	return strings.CutPrefix(text, "!")
}

func (s *stage) Dictate(context.Context, Recording, func(string)) error { return errors.ErrUnsupported }

func (s *stage) Hum(context.Context) { s.hums.Add(1) }

func (*stage) Ring(context.Context) error { return nil }

func onStage(t *testing.T, name string, lines []string, play func(t *testing.T, s *stage)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			s := &stage{lines: lines}
			tool := func(name string, risk act.Risk) act.Tool {
				return act.New(act.Spec[act.None]{Name: name, Risk: risk, Run: func(ctx context.Context, _ act.None) (act.Result, error) {
					err := second(ctx)
					if err == nil {
						s.ran = append(s.ran, name)
					}
					return act.Result{Text: "Done."}, err
				}})
			}
			data, _ := store.Open(t.Context(), filepath.Join(t.TempDir(), "data.db"))
			defer data.Close()
			commands, _ := reflex.New("Jarvis")
			s.Brain = New(Parts{
				Bus: &event.Bus{}, Ears: s, Voice: s, Reflex: func() *reflex.Reflex { return commands }, Begin: func() {}, Hushed: func() {}, Phrase: strings.Clone,
				Gate: act.NewGate(tool("get_battery_status", act.Low), tool("screenshot", act.High)),
				Agent: &agent.Agent{Store: data, Tools: func(context.Context) []act.Tool { return nil }, Settings: func() (agent.Settings, error) {
					return agent.Settings{MaxSteps: 1}, nil
				}, Model: func(ctx context.Context) (llm.Endpoint, error) {
					return llm.Endpoint{}, errors.Join(second(ctx), errors.New("no model"))
				}},
			})
			s.events, _ = s.Bus.Subscribe()
			go s.Run(t.Context())
			play(t, s)
		})
	})
}

func (s *stage) hold() {
	s.Key(true)
	time.Sleep(time.Second)
	s.Key(false)
}

// story lets everything finish, and returns the types of the events, with the outcome of each Done.
func (s *stage) story() string {
	time.Sleep(5 * time.Minute)
	var story []string
	for len(s.events) > 0 {
		e := <-s.events
		if done, ok := e.Body.(event.Done); ok {
			story = append(story, string(done.Outcome))
		} else {
			story = append(story, e.Type())
		}
	}
	return strings.Join(story, " ")
}

const (
	battery   = "what's my battery at"
	wholeTurn = "transcribing heard thinking executing tool_result response speaking completed idle"
)

func TestATurnsEvents(t *testing.T) {
	for line, want := range map[string]string{
		battery:      "listening " + wholeTurn,
		"":           "listening transcribing unheard idle",
		"sing to me": "listening transcribing heard thinking error speaking failed idle",
	} {
		onStage(t, line, []string{line}, func(t *testing.T, s *stage) {
			s.hold()
			if got := s.story(); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestS2TheKeyInterruptsAtAnyStage(t *testing.T) {
	for name, c := range map[string]struct {
		line  string
		after time.Duration
		runs  int
	}{"hearing": {battery, 500, 1}, "thinking": {"sing to me", 1500, 1}, "acting": {battery, 1500, 1}, "speaking": {battery, 2500, 2}} {
		onStage(t, name, []string{c.line, battery}, func(t *testing.T, s *stage) {
			s.hold()
			s.Submit(Request{Text: battery}) // queued, and dropped by the key
			time.Sleep(c.after * time.Millisecond)
			s.hold()
			if got := s.story(); strings.Count(got, "stopped") != 2 || !strings.HasSuffix(got, wholeTurn) || strings.Count(got, "idle") != 1 || len(s.ran) != c.runs {
				t.Errorf("ran %v: %s", s.ran, got)
			}
		})
	}
}

func TestTypedRequestsWaitTheirTurnButStopDoesNot(t *testing.T) {
	onStage(t, "", nil, func(t *testing.T, s *stage) {
		for range 3 {
			s.Submit(Request{Text: battery})
		}
		time.Sleep(2500 * time.Millisecond)
		s.Submit(Request{Text: "Stop!"})
		if got := s.story(); len(s.ran) != 1 || strings.Count(got, "stopped") != 2 {
			t.Errorf("ran %v: %s", s.ran, got)
		}
	})
}

func TestL6ACueComesWhileTheModelLoads(t *testing.T) {
	onStage(t, "", nil, func(t *testing.T, s *stage) {
		s.Submit(Request{Text: "sing to me"})
		if time.Sleep(900 * time.Millisecond); s.hums.Load() != 1 {
			t.Error("there was no cue")
		}
		s.Submit(Request{Text: battery})
		if s.story(); len(s.ran) != 1 || s.hums.Load() != 1 {
			t.Errorf("without the model it ran %v, with %d cues", s.ran, s.hums.Load())
		}
	})
}

func TestApprovals(t *testing.T) {
	byMenu := func(answers ...bool) func(*stage, int64) {
		return func(s *stage, id int64) {
			for _, yes := range answers {
				s.Answer(id, yes)
			}
		}
	}
	held := func(s *stage, _ int64) { s.hold() }
	for name, c := range map[string]struct {
		line   string
		answer func(s *stage, id int64)
		ran    string
	}{
		"silence":           {"", byMenu(), ""},
		"yes, then no":      {"", byMenu(true, false), "screenshot"},
		"no, then yes":      {"", byMenu(false, true), ""},
		"another's yes":     {"", func(s *stage, id int64) { s.Answer(id+1, true) }, ""},
		"a late yes":        {"", func(s *stage, id int64) { time.Sleep(61 * time.Second); s.Answer(id, true) }, ""},
		"haan, key held":    {"Haan.", held, "screenshot"},
		"no, key held":      {"No.", held, ""},
		"yes, key not held": {"Yes.", func(s *stage, _ int64) { s.Talk() }, ""},
		"something else":    {battery, held, "get_battery_status"},
	} {
		onStage(t, name, []string{c.line}, func(t *testing.T, s *stage) {
			s.Submit(Request{Text: "take a screenshot"})
			for e := range s.events {
				if question, ok := e.Body.(event.Approval); ok {
					c.answer(s, question.ID)
					break
				}
			}
			if got := s.story(); strings.Join(s.ran, " ") != c.ran || !strings.Contains(got, "answered") || !strings.HasSuffix(got, "idle") {
				t.Errorf("ran %v: %s", s.ran, got)
			}
		})
	}
}
