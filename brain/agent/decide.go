package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"jarvis/brain/llm"
	"jarvis/internal/base/lang"
)

const (
	maxTokens = 1024
	// actingTemperature bounds the mode's own while tools are being chosen, where imagination does harm.
	actingTemperature = 0.2
)

var (
	errUnusable   = replies.Say("unusable").Err()
	errEmpty      = replies.Say("unusable").Because(errUnusable).Err()
	errFalseClaim = errors.New("the model claims what was not done")
)

var corrections = map[error]string{
	errUnusable:   "That reply could not be used. Answer again, in the format that was given.",
	errFalseClaim: "No tool has done that. Call the tool now, or say that it was not done.",
}

// decide gets the next step from the model. Each kind of fault gets one more try.
func (t *task) decide(ctx context.Context) (step, error) {
	var correction []llm.Message
	tried := map[error]bool{}
	for {
		s, err := t.ask(ctx, correction)
		wantsMore := slices.ContainsFunc(s.Calls, func(c call) bool { return c.Tool == moreTools })
		if wantsMore || (errors.Is(err, errEmpty) && !t.offer.all) {
			if t.offer.all {
				return step{}, errUnusable
			}
			t.offer = offer{all: true}
			continue
		}
		i := slices.IndexFunc(retried, func(kind error) bool { return errors.Is(err, kind) })
		switch {
		case i < 0 || ctx.Err() != nil:
			return s, err
		case tried[retried[i]] && errors.Is(err, errFalseClaim):
			admission := replies.Say("could_not")
			t.say(t.worded(lang.Join(" ", admission, t.lastFailure())))
			return step{Speak: t.worded(admission)}, nil
		case tried[retried[i]]:
			return s, err
		case errors.Is(err, llm.ErrTooLong):
			t.forget(ctx, len(t.history))
			t.current.elide()
		}
		tried[retried[i]] = true
		if corrections[retried[i]] != "" {
			correction = []llm.Message{{Role: llm.User, Content: corrections[retried[i]]}}
		}
	}
}

var retried = []error{errUnusable, errFalseClaim, llm.ErrTooLong, llm.ErrDied, llm.ErrNoTools}

func (t *task) ask(ctx context.Context, correction []llm.Message) (step, error) {
	endpoint, err := t.agent.Model(ctx)
	if err != nil {
		return step{}, err
	}
	if _, refused := t.agent.noNative.Load(endpoint.URL + endpoint.Model); refused {
		endpoint.Native = false
	}
	stable := prefix(t.settings, t.tools, endpoint.Native)
	if t.current.User == "" {
		t.open(ctx, endpoint)
	}
	endpoint.Prime(ctx, stable)

	request := llm.Request{Temperature: t.settings.Character.Temperature, MaxTokens: maxTokens}
	if endpoint.Native {
		request.Functions = functions(t.tools)
	} else {
		request.Schema = schema(t.tools, t.offer, t.settings.Think)
		if t.offer.required {
			request.Temperature = min(request.Temperature, actingTemperature)
		}
	}
	t.fit(ctx, endpoint, &request, stable, correction)
	speech := &speech{task: t}
	request.Text = func(soFar string) error { return speech.feed(spokenSoFar(soFar), false) }
	reply, err := endpoint.Chat(ctx, request)
	t.reply.Usage = append(t.reply.Usage, reply.Usage)
	if errors.Is(err, llm.ErrNoTools) {
		t.agent.noNative.Store(endpoint.URL+endpoint.Model, true)
	}
	if err != nil {
		return step{}, err
	}
	s, ok := parse(reply)
	if !ok && s.Raw != "" {
		return step{}, errEmpty
	} else if !ok {
		return step{}, errUnusable
	} else if len(s.Calls) == 0 {
		err = speech.feed(s.Speak, true)
	}
	return s, err
}

// open writes the turn's first message, and chooses the tools that it starts with.
func (t *task) open(ctx context.Context, endpoint llm.Endpoint) {
	t.offer = offer{all: true}
	if endpoint.Managed() && !endpoint.Native {
		t.offer = t.agent.index.offer(ctx, t.agent.Embed, t.tools, t.words, t.question())
	}
	facts := slices.DeleteFunc(t.agent.Facts(ctx, t.words), func(fact string) bool {
		return slices.ContainsFunc(t.history, func(r remembered) bool { return strings.Contains(r.User, fact) })
	})
	t.current.User = t.opening(facts)
}

// question returns the last turn's request if the model answered it with a question, which these words may be answering.
func (t *task) question() string {
	if len(t.history) == 0 {
		return ""
	}
	last := t.history[len(t.history)-1]
	if !isQuestion(last.Steps[len(last.Steps)-1].Speak) {
		return ""
	}
	_, request, _ := strings.Cut(last.User, "]\n")
	return request
}

// fit fills the request's messages, cutting the history by halves, and then this turn's older results, until they fit.
// The request itself always stays, and so does each call beside its result.
func (t *task) fit(ctx context.Context, endpoint llm.Endpoint, request *llm.Request, stable, correction []llm.Message) {
	for {
		messages := slices.Clone(stable)
		for _, r := range t.history {
			messages = append(messages, r.messages(t.tools, endpoint.Native)...)
		}
		request.Messages = alternating(slices.Concat(messages, t.current.messages(t.tools, endpoint.Native), correction))
		switch {
		case endpoint.Count(ctx, *request) <= endpoint.Context-min(maxTokens, endpoint.Context/8):
			return
		case len(t.history) > 0:
			t.forget(ctx, (len(t.history)+1)/2)
		case !t.current.elide():
			return
		}
	}
}

// forget takes the oldest turns out of the context. If one was outside text, this turn may be built on it already.
func (t *task) forget(ctx context.Context, n int) {
	t.outside = t.tainted()
	t.agent.drop(ctx, t.history[:n])
	t.history = t.history[n:]
}
