package brain

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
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

// Requests that the stage knows.
const (
	battery    = "what's my battery at" // runs unasked
	screenshot = "take a screenshot"    // asks first
	song       = "sing to me"           // goes to the model, which fails
)

// stage is a brain on a simulated clock, in which each stage of a turn takes a second.
type stage struct {
	*Brain
	t      *testing.T
	bell   *Bell
	events <-chan event.Event

	mu        sync.Mutex
	modelTime time.Duration
	lines     []string // what the user will say
	nearby    []string // and what is said with no key, after each reply
	voiceless error    // why nothing can be said
	occasions []Occasion
	notes     map[string][]string // by the kind
	mics      []context.Context   // those that are open
}

// The kinds of notes.
const (
	ran       = "ran"
	sounded   = "sounded" // texts that were said to their end, and the tones
	dismissed = "dismissed"
)

var commands = sync.OnceValues(func() (*reflex.Reflex, error) { return reflex.New("Jarvis") })

// onStage plays a scene, in which the user will say these lines.
func onStage(t *testing.T, lines []string, play func(t *testing.T, s *stage)) {
	t.Parallel()
	known, err := commands()
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		data, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "data.db"))
		if err != nil {
			t.Fatal(err)
		}
		defer data.Close()
		s := &stage{t: t, lines: lines, modelTime: time.Second, notes: map[string][]string{}}
		s.Brain = New(Parts{
			Bus: &event.Bus{}, Ears: s, Voice: s, Reflex: func() *reflex.Reflex { return known },
			Gate:  act.NewGate(s.tool("get_battery_status", act.Low), s.tool("screenshot", act.High), s.tool("set_timer", act.Low), s.typist()),
			Agent: s.agent(data),
		})
		s.bell = s.NewBell(s.dismiss, func(bool) bool { return true })
		s.events, _ = s.Bus.Subscribe()
		ctx, quit := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { s.Run(ctx) })
		defer running.Wait()
		defer quit()
		play(t, s)
	})
}

// scene is onStage for one case of a table.
func scene(t *testing.T, name string, lines []string, play func(t *testing.T, s *stage)) {
	t.Run(name, func(t *testing.T) { onStage(t, lines, play) })
}

func second(ctx context.Context) error { return act.Sleep(ctx, time.Second) }

func (s *stage) with(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *stage) note(kind, text string) {
	s.with(func() { s.notes[kind] = append(s.notes[kind], text) })
}

// expect compares all the notes of a kind so far.
func (s *stage) expect(kind string, want ...string) {
	s.t.Helper()
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.notes[kind], want) {
		s.t.Errorf("%s %q, want %q", kind, s.notes[kind], want)
	}
}

func (s *stage) next(lines *[]string) (line string) {
	s.with(func() {
		if len(*lines) > 0 {
			line, *lines = (*lines)[0], (*lines)[1:]
		}
	})
	return line
}

type anyParams struct {
	Seconds int    `json:"seconds,omitempty"`
	Text    string `json:"text,omitempty"`
}

func (s *stage) tool(name string, risk act.Risk) act.Tool {
	return act.New(act.Spec[anyParams]{Name: name, Risk: risk, Run: func(ctx context.Context, _ anyParams) (act.Result, error) {
		err := second(ctx)
		if err == nil {
			s.note(ran, name)
		}
		return act.Result{Reply: act.Done}, err
	}})
}

func (s *stage) typist() act.Tool {
	return act.New(act.Spec[anyParams]{Name: "type_text", Run: func(_ context.Context, p anyParams) (act.Result, error) {
		if strings.Contains(p.Text, "secret") {
			return act.Result{}, act.Refuse("that is a password field")
		}
		s.note(ran, p.Text)
		return act.Result{Reply: act.Done}, nil
	}})
}

func (s *stage) agent(data *store.Store) *agent.Agent {
	return &agent.Agent{
		Store:    data,
		Tools:    func(context.Context) []act.Tool { return nil },
		Settings: func() (agent.Settings, error) { return agent.Settings{MaxSteps: 1}, nil },
		Model: func(ctx context.Context) (llm.Endpoint, error) {
			return llm.Endpoint{}, errors.Join(act.Sleep(ctx, s.modelTime), errors.New("no model"))
		},
	}
}

// openMic fails the test if another microphone is open. One whose turn has been cut off does not count.
func (s *stage) openMic(ctx context.Context) (closeMic func()) {
	ctx, closeMic = context.WithCancel(ctx)
	s.with(func() {
		s.mics = slices.DeleteFunc(append(s.mics, ctx), func(mic context.Context) bool { return mic.Err() != nil })
		if len(s.mics) > 1 {
			s.t.Error("two microphones are open")
		}
	})
	return closeMic
}

func (s *stage) record(ctx context.Context, r Recording) error {
	defer s.openMic(ctx)()
	r.Ready()
	select {
	case <-ctx.Done():
	case <-r.Released:
	case <-r.Tapped:
		second(ctx)
	}
	return ctx.Err()
}

func (s *stage) Listen(ctx context.Context, r Recording) (string, error) {
	if err := s.record(ctx, r); err != nil {
		return "", err
	}
	r.Ended()
	return s.Transcribe(ctx, audio.Clip{})
}

func (s *stage) Transcribe(ctx context.Context, _ audio.Clip) (string, error) {
	return s.next(&s.lines), second(ctx)
}

// Overhear takes a line that begins with an exclamation mark as having had the name.
func (s *stage) Overhear(ctx context.Context, occasion Occasion, ready func()) (text string, named bool) {
	s.with(func() { s.occasions = append(s.occasions, occasion) })
	text = s.next(&s.nearby)
	if text != "" {
		defer s.openMic(ctx)()
		ready()
		second(ctx)
	}
	return strings.CutPrefix(text, "!")
}

// Dictate writes one line while the microphone is open.
func (s *stage) Dictate(ctx context.Context, r Recording, write func(string)) error {
	if line := s.next(&s.lines); line != "" {
		write(line)
	}
	defer r.Ended()
	return s.record(ctx, r)
}

func (s *stage) Say(ctx context.Context, text string, started func()) error {
	if s.voiceless != nil {
		return s.voiceless
	}
	started()
	return s.sound(ctx, text)
}

func (s *stage) Ring(ctx context.Context) error { return s.sound(ctx, "ring") }

func (s *stage) Hum(context.Context) { s.note(sounded, "hum") }

func (s *stage) sound(ctx context.Context, text string) error {
	err := second(ctx)
	if err == nil {
		s.note(sounded, text)
	}
	return err
}

// hold holds the talk key for a second.
func (s *stage) hold() {
	s.Key(true)
	time.Sleep(time.Second)
	s.Key(false)
}

func (s *stage) ask(text string) int64 {
	id, err := s.Submit(Request{Text: text})
	if err != nil {
		s.t.Error(err)
	}
	return id
}

// until passes over the events up to the next of a type.
func until[T event.Body](s *stage) T {
	for {
		if body, is := (<-s.events).Body.(T); is {
			return body
		}
	}
}

// rest lets everything finish, and returns the events that have not been read.
func (s *stage) rest() (events []event.Event) {
	time.Sleep(5 * time.Minute)
	for len(s.events) > 0 {
		events = append(events, <-s.events)
	}
	return events
}

// story is rest, as the types of the events, with the outcome of each Done.
func (s *stage) story() string {
	var story []string
	for _, e := range s.rest() {
		if done, ok := e.Body.(event.Done); ok {
			story = append(story, string(done.Outcome))
		} else {
			story = append(story, e.Type())
		}
	}
	return strings.Join(story, " ")
}
