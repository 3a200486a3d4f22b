package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"jarvis/brain/llm"
	"jarvis/internal/base/lang"
)

const (
	maxTokens, maxSmallTokens = 4096, 1024
	// actingTemperature bounds the mode's own while tools are being chosen, where imagination does harm.
	actingTemperature = 0.2
)

var (
	errUnusable   = replies.Say("unusable").Err()
	errNoAnswer   = replies.Say("no_answer").Err()
	errFalseClaim = errors.New("the model claims what was not done")
)

var corrections = map[error]string{
	errUnusable:   "That reply could not be used. Answer again, in the format that was given.",
	errFalseClaim: "No tool has done that. Call the tool now, or say that it was not done.",
}

var endings = map[llm.Ending]lang.Phrase{llm.CutShort: replies.Say("cut_short"), llm.BrokenOff: replies.Say("broken_off")}

var retried = []error{errUnusable, errFalseClaim, llm.ErrTooLong, llm.ErrDied, llm.ErrNoTools}

// decide gets the next step from the model. Each kind of fault gets one more try.
func (t *task) decide(ctx context.Context) (step, error) {
	prompt, correction := t.prompt, ""
	t.prompt = ""
	if c, isOnly := t.tools.determined(t.offer); isOnly {
		return step{Prompt: prompt, Calls: []call{c}}, nil
	}
	tried := map[error]bool{}
	for {
		s, err := t.ask(ctx, strings.TrimSpace(prompt+"\n"+correction), tried[errUnusable])
		s.Prompt = prompt
		if len(s.Calls) == 1 && s.Calls[0].Tool == chat {
			t.offer = offer{}
			continue
		}
		i := slices.IndexFunc(retried, func(kind error) bool { return errors.Is(err, kind) })
		switch {
		case i < 0 || ctx.Err() != nil:
			return s, err
		case errors.Is(err, errFalseClaim) && (tried[errFalseClaim] || t.small): // a small model would only say it again
			admission := replies.Say("could_not")
			t.say(lang.Join(" ", admission, t.lastFailure()))
			return step{Prompt: prompt, Speak: t.worded(admission)}, nil
		case tried[retried[i]]:
			return s, err
		case errors.Is(err, llm.ErrTooLong):
			t.forget(ctx, len(t.history))
			t.current.elide()
		}
		tried[retried[i]] = true
		correction = cmp.Or(corrections[retried[i]], correction)
	}
}

// endpoint gives the model, and notes its profile.
func (t *task) endpoint(ctx context.Context) (llm.Endpoint, error) {
	endpoint, err := t.agent.Model(ctx)
	if _, refused := t.agent.noNative.Load(endpoint.URL + endpoint.Model); refused {
		endpoint.Native = false
	}
	t.small = endpoint.Small
	return endpoint, err
}

// request binds the reply as far as the protocol can. Plain talk goes unbound, unless it must be strict.
func (t *task) request(ctx context.Context, p protocol, strict bool) llm.Request {
	r := llm.Request{Temperature: t.settings.Character.Temperature, MaxTokens: maxTokens}
	tools := append(slices.Clone(t.tools), planTool)
	if t.small {
		r.MaxTokens, tools = maxSmallTokens, t.tools
	}
	if t.small && (!t.offer.isTalk() || len(t.current.Steps) > 0) {
		r.Temperature = min(r.Temperature, actingTemperature)
	}
	switch {
	case p == native:
		r.Functions = functions(tools, t.offer)
	case p == talk:
		r.Prose = true
	case p == brief:
		r.Schema = briefSchema(tools, t.offer)
	case strict || len(t.current.Steps) > 0 || !t.agent.index.offer(ctx, t.agent.Embed, t.tools, t.words).isTalk():
		r.Schema = schema(tools, t.settings.Think)
	}
	r.Slow = func() { t.hooks.Say(t.worded(replies.Say("slow"))) }
	return r
}

// ask gets one reply, after some last words to the model if there are any.
func (t *task) ask(ctx context.Context, lastWords string, strict bool) (step, error) {
	endpoint, err := t.endpoint(ctx)
	if err != nil {
		return step{}, err
	}
	p := protocolOf(endpoint)
	if t.small && t.offer.isTalk() {
		p = talk
	} else {
		endpoint.Prime(ctx, prefix(t.settings, t.tools, p))
	}
	request := t.request(ctx, p, strict)
	t.fit(ctx, endpoint, &request, p, lastWords)
	speech := &speech{task: t}
	request.Text = func(soFar string) error {
		answer, whole := answerSoFar(soFar)
		if whole { // its last sentence need not wait for the rest of the step
			answer += "\n"
		}
		return speech.feed(answer, false)
	}
	reply, err := endpoint.Chat(ctx, request)
	t.reply.Usage = append(t.reply.Usage, reply.Usage)
	if errors.Is(err, llm.ErrNoTools) {
		t.agent.noNative.Store(endpoint.URL+endpoint.Model, true)
	}
	s, err := t.accept(reply, err, p, speech)
	if err != nil {
		speech.abandon()
	}
	return s, err
}

// accept reads a reply, and adds its answer to the turn's. An answer that has broken off is given as far as it goes, and marked so.
func (t *task) accept(reply llm.Reply, failure error, p protocol, speech *speech) (step, error) {
	s, usable := parse(reply, t.tools, p)
	_, isClosed := answerSoFar(reply.Text)
	isPartial := reply.Ending != llm.Whole && len(s.Calls) == 0 && !isClosed
	canBeMended := t.ctx.Err() != nil || errors.Is(failure, llm.ErrDied) || errors.Is(failure, llm.ErrRepeating)
	switch {
	case failure != nil && (!usable || !isPartial || canBeMended):
		return step{}, failure
	case !usable && reply.Ending == llm.CutShort:
		return step{}, errNoAnswer
	case !usable:
		return step{}, errUnusable
	case len(s.Calls) > 0:
		t.add(strings.TrimSpace(speech.said), strings.TrimSpace(speech.said))
		return s, nil
	case isPartial:
		ending := t.worded(endings[reply.Ending])
		t.answer(closed(s.Speak)+"\n\n*"+ending+"*", strings.TrimSpace(strings.TrimSpace(speech.said)+" "+ending))
		t.utter(ending)
		s.Raw = ""
		return s, nil
	}
	if t.isFalse(t.spokenForm(s.Speak, true), nil) {
		return step{}, errFalseClaim
	}
	err := speech.feed(s.Speak, true)
	t.answer(s.Speak, trimmed(t.spokenForm(s.Speak, true)))
	return s, err
}

// closed marks where a text has ended too soon, and closes a fence that is open there.
func closed(text string) string {
	if strings.Count(text, "```")%2 == 1 {
		return text + "\n```"
	}
	return text + "…"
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
func (t *task) fit(ctx context.Context, endpoint llm.Endpoint, request *llm.Request, p protocol, lastWords string) {
	var last []llm.Message
	if lastWords != "" {
		last = []llm.Message{{Role: llm.User, Content: inert(lastWords)}}
	}
	for {
		messages := prefix(t.settings, t.tools, p)
		for _, r := range t.history {
			messages = append(messages, r.messages(t.tools, p)...)
		}
		request.Messages = alternating(slices.Concat(messages, t.current.messages(t.tools, p), last))
		switch {
		case endpoint.Count(ctx, *request) <= endpoint.Context-min(request.MaxTokens, endpoint.Context/8):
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
