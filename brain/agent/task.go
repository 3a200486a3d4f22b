package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/traces"
)

const (
	// maxResult is how many characters of one result reach the model.
	maxResult = 2400
	// narrateAfter is how long a task may go on in silence.
	narrateAfter = 8 * time.Second
)

// task is the work on one request.
type task struct {
	agent    *Agent
	hooks    Hooks
	settings Settings
	tools    toolbox
	words    string
	history  []remembered
	current  exchange
	offer    offer
	outside  bool // a result of this turn was outside text
	secret   bool // it holds a password
	forgot   []traces.Words
	began    time.Time
	reply    Reply
	lastSaid time.Time
}

func (a *Agent) begin(ctx context.Context, text string, hooks Hooks) (*task, error) {
	t := &task{agent: a, hooks: hooks, words: text, secret: act.StatesPassword(text), began: time.Now()}
	var err error
	if t.settings, err = a.Settings(); err != nil {
		return nil, err
	}
	t.tools, t.lastSaid = a.Tools(ctx), time.Now()
	return t, nil
}

func (t *task) tainted() bool {
	return t.outside || slices.ContainsFunc(t.history, func(r remembered) bool { return r.outside })
}

// say adds to the reply.
func (t *task) say(text string) {
	t.reply.Speak, t.lastSaid = strings.TrimSpace(t.reply.Speak+" "+text), time.Now()
	t.reply.Asks = isQuestion(text)
	t.hooks.Say(text)
}

func (t *task) worded(p lang.Phrase) string { return p.In(t.settings.Character.Speaks()) }

func (t *task) loop(ctx context.Context) error {
	for range t.settings.MaxSteps {
		s, err := t.decide(ctx)
		if err != nil {
			return err
		}
		t.reply.Think = strings.TrimSpace(t.reply.Think + "\n" + s.think)
		if len(s.Calls) == 0 {
			t.current.Steps = append(t.current.Steps, s)
			return nil
		}
		if t.goingInCircles(s) {
			return replies.Say("circles").Err()
		}
		finished := t.perform(ctx, &s)
		t.current.Steps = append(t.current.Steps, s)
		if finished || ctx.Err() != nil {
			return ctx.Err()
		}
		t.offer = t.offer.after(s, t.tools)
		t.unlearn()
	}
	return replies.Say("unfinished").Count(t.settings.MaxSteps).Err()
}

// unlearn keeps what the last step has forgotten out of the next request.
func (t *task) unlearn() {
	for _, words := range t.forgot {
		t.outside, t.history = t.tainted(), nil
		t.current.blank(words, t.words)
	}
	t.forgot = nil
}

func sameCall(a, b call) bool { return a.Tool == b.Tool && string(a.Params) == string(b.Params) }

// goingInCircles reports whether these very calls have been made twice before, to the same effect, with nothing changed between.
func (t *task) goingInCircles(s step) bool {
	var earlier []step
	for _, old := range slices.Backward(t.current.Steps) {
		if slices.EqualFunc(old.Calls, s.Calls, sameCall) {
			earlier = append(earlier, old)
		} else if slices.ContainsFunc(old.Calls, func(c call) bool { return c.Status == event.OK && !t.tools.reads(c) }) {
			break
		}
	}
	return len(earlier) >= 2 && (t.tools.reads(s.Calls[0]) || !t.tools.traits(s.Calls[0]).Repeats) &&
		slices.EqualFunc(earlier[0].Calls, earlier[1].Calls, func(a, b call) bool { return a.Result == b.Result || a.Result == alreadyDone })
}

const alreadyDone = "this was done just before, and was not done again"

// repeated reports whether a change has just been made, in this step or the one before it.
func (t *task) repeated(s *step, i int) bool {
	c, before := s.Calls[i], s.Calls[:i]
	n := len(t.current.Steps)
	if n > 0 && i == 0 && !t.tools.traits(c).Repeats && !t.tools.reads(c) {
		last := t.current.Steps[n-1].Calls
		before = last[max(0, len(last)-1):]
	}
	return slices.ContainsFunc(before, func(old call) bool { return sameCall(old, c) && old.Status == event.OK })
}

// perform runs a step's calls up to the first that fails, and reports whether the turn is over.
func (t *task) perform(ctx context.Context, s *step) (finished bool) {
	var said []lang.Phrase
	finished = s.done
	for i := range s.Calls {
		c := &s.Calls[i]
		if ctx.Err() != nil || (i > 0 && s.Calls[i-1].Status != event.OK) {
			c.Status, c.Result = event.Failed, "not run"
			continue
		}
		if t.repeated(s, i) {
			c.Status, c.Result = event.OK, alreadyDone
			continue
		}
		outcome := t.act(ctx, c)
		if outcome.Declined { // after a no, the model must not look for another way
			s.Calls = s.Calls[:i+1]
			t.say(t.worded(lang.Join(" ", append(said, replies.Say("declined"))...)))
			return true
		}
		said = append(said, c.reply)
		finished = finished && outcome.Status == event.OK && !outcome.Outside && !t.tools.reads(*c)
	}
	if !finished || ctx.Err() != nil {
		return finished
	}
	// The model spoke before it had the results. Its words stand only if they bear them out; else the tools' own do.
	tells := slices.ContainsFunc(s.Calls, func(c call) bool { return t.tools.traits(c).Tells })
	if s.Speak == "" || tells || t.isFalse(s.Speak, s.Calls) {
		t.say(cmp.Or(t.worded(lang.Join(" ", said...)), t.worded(act.Done)))
	} else {
		t.say(s.Speak)
	}
	return true
}

// act runs one call, and notes its outcome in it.
func (t *task) act(ctx context.Context, c *call) act.Outcome {
	if len(t.current.Steps) > 0 && time.Since(t.lastSaid) > narrateAfter {
		t.lastSaid = time.Now()
		t.hooks.Say(t.worded(cmp.Or[lang.Phrase](t.tools.traits(*c).Doing, replies.Say("working"))))
	}
	outcome := t.hooks.Act(ctx, c.Call, t.tainted())
	c.Tool, c.Status, c.Result = outcome.Tool, outcome.Status, act.Shorten(outcome.Text, maxResult)
	c.reply = cmp.Or[lang.Phrase](outcome.Reply, lang.Text(outcome.Say))
	c.more, c.remedy = outcome.More, outcome.Remedy
	t.outside, t.secret = t.outside || outcome.Outside, t.secret || outcome.Secret
	if outcome.Forgot != nil {
		t.forgot = append(t.forgot, *outcome.Forgot)
	}
	return outcome
}
