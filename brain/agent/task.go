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
	agent      *Agent
	ctx        context.Context // of the request
	hooks      Hooks
	settings   Settings
	tools      toolbox
	words      string
	history    []remembered
	current    exchange
	offer      offer
	small      bool   // the model has the small profile
	prompt     string // what to put to it before its next step
	order      *bool  // whether the request is one; nil until that matters
	plan       []event.PlanStep
	saidInVain map[string]bool // the sentences of a reply that was asked for again
	outside    bool            // a result of this turn was outside text
	declined   bool            // the user has said no
	secret     bool            // it holds a password
	forgot     []traces.Words
	began      time.Time
	reply      Reply
	lastSaid   time.Time
}

func (a *Agent) begin(ctx context.Context, text string, hooks Hooks) (*task, error) {
	t := &task{agent: a, hooks: hooks, words: text, secret: act.StatesPassword(text), began: time.Now()}
	t.ctx, t.saidInVain = ctx, map[string]bool{}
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

// add adds to the reply, in both of its forms.
func (t *task) add(text, speech string) {
	if text == "" {
		return
	}
	gap := " "
	if strings.Contains(t.reply.Text+text, "\n") {
		gap = "\n\n"
	}
	if t.reply.Text == "" {
		gap = ""
	}
	t.reply.Text, t.reply.Speak, t.reply.Asks = t.reply.Text+gap+text, t.reply.Speak+gap+speech, isQuestion(speech)
}

// answer adds what the model wrote.
func (t *task) answer(markdown, speech string) {
	t.add(markdown, speech)
	t.reply.Markdown = true
}

func (t *task) utter(speech string) {
	t.lastSaid = time.Now()
	t.hooks.Say(speech)
}

// say adds Jarvis's own words to the reply, and says them.
func (t *task) say(p lang.Phrase) {
	if text := t.worded(p); text != "" {
		t.add(text, text)
		t.utter(text)
	}
}

func (t *task) worded(p lang.Phrase) string { return p.In(t.settings.Character.Speaks()) }

func (t *task) work(ctx context.Context) error {
	if _, err := t.endpoint(ctx); err != nil {
		return err
	}
	if t.small {
		return t.guide(ctx)
	}
	t.open(ctx, t.words)
	err := t.loop(ctx)
	if ctx.Err() != nil {
		return err
	}
	return t.account(err)
}

// loop leaves a capable model to itself.
func (t *task) loop(ctx context.Context) error {
	for range t.settings.MaxSteps {
		s, err := t.decide(ctx)
		if err != nil {
			return err
		}
		t.reply.Think = strings.TrimSpace(t.reply.Think + "\n" + s.think)
		if len(s.Calls) == 0 {
			t.current.Steps = append(t.current.Steps, s)
			t.nameSource()
			return nil
		}
		if t.goingInCircles(s) {
			return replies.Say("circles").Err()
		}
		finished := t.perform(ctx, &s)
		t.current.Steps = append(t.current.Steps, s)
		if finished || t.check(ctx, s) || ctx.Err() != nil {
			return ctx.Err()
		}
		t.unlearn()
	}
	return replies.Say("unfinished").Count(t.settings.MaxSteps).Err()
}

// calls lists those of this turn, in order.
func (t *task) calls() (calls []call) {
	for _, s := range t.current.Steps {
		calls = append(calls, s.Calls...)
	}
	return calls
}

// nameSource says from which file and page an answer is.
func (t *task) nameSource() {
	for _, c := range slices.Backward(t.calls()) {
		if c.source != nil {
			asks := t.reply.Asks
			t.say(c.source)
			t.reply.Asks = asks
			return
		}
	}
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
		switch {
		case ctx.Err() != nil || (i > 0 && s.Calls[i-1].Status != event.OK):
			c.Status, c.Result = event.Failed, "not run"
			continue
		case c.Tool == planTool.Name:
			t.takePlan(c)
			finished = false
			continue
		case t.repeated(s, i):
			c.Status, c.Result = event.OK, alreadyDone
			continue
		case t.isTooSweeping(*c):
			c.Status, c.Result, finished = event.Failed, "that would throw code away; change only what is wrong, with edit_file", false
			continue
		}
		outcome := t.act(ctx, c)
		if outcome.Declined { // after a no, the model must not look for another way
			s.Calls, t.declined = s.Calls[:i+1], true
			t.say(lang.Join(" ", append(said, replies.Say("declined"))...))
			return true
		}
		said = append(said, c.reply)
		finished = finished && outcome.Status == event.OK && !outcome.Outside && !t.tools.reads(*c) && t.editedScript(*c) == ""
	}
	if finished && ctx.Err() == nil {
		t.say(lang.Text(cmp.Or(t.worded(lang.Join(" ", said...)), t.worded(act.Done))))
		t.sayTheRest(s.Speak)
	}
	return finished
}

// sayTheRest gives what the model wrote beside its calls, if the request asked for words as well. It wrote that before it had
// the results, so what it says of the actions is left to those.
func (t *task) sayTheRest(speech string) {
	if !slices.ContainsFunc(clauses(t.words), func(c string) bool { return wantsWords(c) || opensAQuestion.MatchString(c) }) {
		return
	}
	rest := strings.Join(slices.DeleteFunc(sentences(speech), func(s string) bool {
		return claimed(strings.TrimSpace(s)) != 0 || allDone.MatchString(s)
	}), "")
	if rest = trimmed(rest); rest != "" {
		t.answer(rest, trimmed(t.spokenForm(rest, true)))
		t.utter(trimmed(t.spokenForm(rest, true)))
	}
}

// do makes a call of Jarvis's own choosing, and keeps it as a step.
func (t *task) do(ctx context.Context, own act.Call) call {
	s := step{Calls: []call{newCall("", own.Tool, own.Params, "")}}
	t.perform(ctx, &s)
	t.current.Steps = append(t.current.Steps, s)
	return s.Calls[0]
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
	c.remedy, c.file, c.whole, c.source = outcome.Remedy, outcome.File, outcome.Whole, outcome.Source
	t.outside, t.secret = t.outside || outcome.Outside, t.secret || outcome.Secret
	if outcome.Forgot != nil {
		t.forgot = append(t.forgot, *outcome.Forgot)
	}
	return outcome
}
