// Package agent is the loop in which a language model decides, acts and corrects itself.
package agent

import (
	"context"
	"errors"
	"sync"

	"jarvis/act"
	"jarvis/brain/llm"
	"jarvis/brain/meaning"
	"jarvis/brain/persona"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// Settings are read anew for each request.
type Settings struct {
	Character persona.Character
	UserName  string
	Screen    string // its size; empty with no desktop
	Program   string // the one in front; never its window's title, which is outside text
	MaxSteps  int
	NoPage    bool // the page is turned off, so what is not said aloud cannot be read there
	Think     bool // the model may reason before it acts, which takes time
}

// Agent answers what the reflex has passed on.
type Agent struct {
	Model    func(ctx context.Context) (llm.Endpoint, error) // starts the model if need be
	Tools    func(ctx context.Context) []act.Tool            // those that the model may call
	Settings func() (Settings, error)
	Facts    func(ctx context.Context, request string) []string
	Embed    meaning.Embed
	IsSmall  func() bool // tells the managed model's profile without starting it. It may be nil.
	Store    *store.Store

	index    index
	resumed  sync.Once
	noNative sync.Map // the models that have turned function calls down
}

// Hooks are the agent's ways out into a turn.
type Hooks struct {
	// Act runs one call through the gate. Tainted says that outside text is in the model's context.
	Act func(ctx context.Context, call act.Call, tainted bool) act.Outcome
	// Say is given each piece of speech as soon as it is known to be true.
	Say func(text string)
	// Plan is given the steps of a long task whenever one of them has moved on. It may be nil.
	Plan func(steps []event.PlanStep)
}

// Reply is the end of the agent's work on a request. Its speech has been given to Say.
type Reply struct {
	Text     string // all of it
	Markdown bool   // some of it is the model's own answer
	Speak    string // the same without code, tables and long lists
	Think    string
	Asks     bool        // the model has put a question to the user
	Usage    []llm.Usage // of each step
}

// Prefix is the part of the prompt that is the same in every turn.
func (a *Agent) Prefix(ctx context.Context, native bool) ([]llm.Message, error) {
	return a.prefixFor(ctx, llm.Endpoint{Native: native, Small: a.IsSmall != nil && a.IsSmall()})
}

func (a *Agent) prefixFor(ctx context.Context, e llm.Endpoint) ([]llm.Message, error) {
	settings, err := a.Settings()
	return prefix(settings, a.Tools(ctx), protocolOf(e)), err
}

// Warm starts the managed server and gets the prefix into its cache. It sends nothing to any other server.
func (a *Agent) Warm(ctx context.Context) error {
	endpoint, err := a.Model(ctx)
	if err != nil || !endpoint.Managed() {
		return err
	}
	messages, err := a.prefixFor(ctx, endpoint)
	if err == nil {
		endpoint.Prime(ctx, messages)
		_, err = a.index.rank(ctx, a.Embed, a.Tools(ctx), "hello")
	}
	return err
}

// Run works on a request until the model is done, stuck or out of steps.
func (a *Agent) Run(ctx context.Context, text string, hooks Hooks) (Reply, error) {
	t, err := a.begin(ctx, text, hooks)
	if err != nil {
		return Reply{}, err
	}
	t.history, err = a.recall(ctx)
	if err != nil {
		return Reply{}, err
	}
	err = t.work(ctx)
	if len(t.current.Steps) > 0 && !t.secret { // also when it was stopped, since what was done stays done
		err = errors.Join(err, a.keep(context.WithoutCancel(ctx), t.began, t.current, t.tainted()))
	}
	return t.reply, err
}

// FirstStep returns the first call that the model would make in a new conversation, or none, without acting.
func (a *Agent) FirstStep(ctx context.Context, text string) (*act.Call, error) {
	t, err := a.begin(ctx, text, Hooks{Say: func(string) {}})
	if err != nil {
		return nil, err
	}
	t.settings.Character.Temperature = 0
	if _, err := t.endpoint(ctx); err != nil {
		return nil, err
	}
	t.open(ctx, t.parts()[0])
	s, err := t.decide(ctx)
	if err != nil || len(s.Calls) == 0 {
		return nil, err
	}
	return &s.Calls[0].Call, nil
}
