package agent

import (
	"context"
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// mostTries bounds a small model's calls for one part of a request.
const mostTries = 4

// guide takes a small model through a request, one part at a time and with only the likely tools for each.
func (t *task) guide(ctx context.Context) error {
	if t.isMending() {
		t.current.User = t.words
		if isMended, err := t.mend(ctx); isMended || err != nil {
			return err
		}
	}
	parts := t.parts()
	for i, part := range parts {
		t.setPlan(parts, i)
		if i == 0 && len(t.current.Steps) == 0 {
			t.open(ctx, part)
		} else {
			t.offer = t.offerFor(ctx, part)
			t.prompt = t.hinted(part)
		}
		succeeded, err := t.guidePart(ctx, part, parts[i+1:])
		if err != nil {
			return t.account(err)
		}
		if !succeeded {
			if undone := t.endPlan(false); len(undone) > 1 && !t.declined {
				t.say(notDone(undone[1:]))
			}
			return nil
		}
	}
	t.endPlan(true)
	return nil
}

// offerFor chooses the tools for a part. Words that need none may be the answer to the model's last question.
func (t *task) offerFor(ctx context.Context, part string) offer {
	o := t.agent.index.offer(ctx, t.agent.Embed, t.tools, part)
	if earlier := t.question(); o.isTalk() && earlier != "" && len(t.current.Steps) == 0 {
		o = t.agent.index.offer(ctx, t.agent.Embed, t.tools, earlier+" "+part)
		o.required = false
	}
	isForFiles := o.required && t.tools.isForFiles(o.tools[0])
	if inAFile.MatchString(part) && !opensAnOrder.MatchString(part) && !o.all && !isForFiles {
		return offer{tools: []string{readFile}, required: true, request: part} // else its topic would decide, and the answer be made up
	}
	if wantsWords(part) && !o.all && (len(t.lookers(o.tools)) == 0 || !o.required) {
		return offer{}
	}
	if pointsBack.MatchString(part) && len(t.history)+len(t.current.Steps) > 0 {
		o.request = ""
	}
	return o
}

// guidePart gets one call that succeeds, or an answer. Later are the parts that are still to come.
func (t *task) guidePart(ctx context.Context, part string, later []string) (succeeded bool, err error) {
	first := t.offer
	for range mostTries {
		s, err := t.decide(ctx)
		if err != nil {
			return false, err
		}
		if len(s.Calls) == 0 {
			t.current.Steps = append(t.current.Steps, s)
			t.nameSource()
			return true, nil
		}
		s.Calls, s.done = s.Calls[:1], false
		if slices.ContainsFunc(t.calls(), func(c call) bool { return sameCall(c, s.Calls[0]) && c.Status != event.OK && c.remedy == "" }) {
			break
		}
		t.perform(ctx, &s)
		t.current.Steps = append(t.current.Steps, s)
		t.unlearn()
		if t.declined || ctx.Err() != nil {
			return false, ctx.Err()
		}
		if t.follow(ctx, s.Calls[0], first, part, later) {
			return !t.declined, nil
		}
	}
	t.say(lang.Join(" ", replies.Say("could_not"), t.lastFailure()))
	return false, nil
}

// follow deals with a call's result. It reports whether the part is done; if not, it has set what the model may do next.
func (t *task) follow(ctx context.Context, c call, first offer, part string, later []string) (isDone bool) {
	traits := t.tools.traits(c)
	switch {
	case c.Status != event.OK && c.remedy != "":
		t.offer = offer{tools: []string{c.remedy}, required: true}
	case c.Status != event.OK:
		t.offer = offer{tools: append([]string{c.Tool}, t.lookers(traits.Then)...), required: true, settled: first.settled}
	case !first.has(c.Tool): // it has only cleared the way
		t.offer = first
		t.offer.required, t.prompt = true, t.hinted(part)
	case t.editedScript(c) != "":
		t.say(c.reply)
		t.sayRun(t.do(ctx, running(t.editedScript(c))))
		return true
	case traits.Leads && t.readsOn(ctx, c, first, later):
		t.offer, t.prompt = offer{}, askAgain(part)
		return len(later) > 0 || t.declined
	case !t.tools.reads(c) || traits.Answers || (traits.Leads && len(later) == 0):
		t.say(lang.Sentence(c.reply))
		return true
	case len(later) > 0:
		return true
	default:
		t.offer, t.prompt = offer{}, askAgain(part)
	}
	return false
}

// askAgain puts the question once more after what was read, which a small model has lost sight of by then.
func askAgain(part string) string { return "Answer from that text, with its facts: " + part }

// lookers keeps the tools that only look, and so cannot make a failure worse.
func (t *task) lookers(tools []string) []string {
	return slices.DeleteFunc(slices.Clone(tools), func(tool string) bool {
		traits := t.tools.named(tool).Traits
		return !traits.Reads || traits.Does != 0
	})
}

// readsOn reads the one file that a search has found, if the request goes on to ask what is in it.
func (t *task) readsOn(ctx context.Context, c call, first offer, later []string) bool {
	isAsked := slices.Contains(first.tools, readFile) || (len(later) > 0 && opensAQuestion.MatchString(later[0]))
	if !isAsked || c.file == "" || strings.Contains(c.Result, "\n") {
		return false
	}
	return t.do(ctx, ability.Call(readFile, fileParams{Path: c.file})).Status == event.OK || t.declined
}
