package agent

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/brain/llm"
	"jarvis/internal/ability"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// A small model cannot be left to mend a script: it rewrites or deletes what it does not understand. So Jarvis runs the
// script, asks the model only how the failing lines should read, and tries its changes one line at a time.

const (
	mostAsks, mostChanges = 3, 2 // how often the model is asked, and how many of each answer's changes are tried
	linesAround           = 8
)

var scriptName = regexp.MustCompile(`[\w~/\\.:-]*\w\.py\b`)

// mend reports whether it has dealt with the request, which it has not if no script is named or in front.
func (t *task) mend(ctx context.Context) (bool, error) {
	name := scriptName.FindString(t.words)
	if name == "" {
		name = scriptName.FindString(t.do(ctx, act.Call{Tool: "get_active_window"}).Result)
	}
	if name == "" || t.declined {
		return t.declined, nil
	}
	read := t.do(ctx, ability.Call(readFile, fileParams{Path: name}))
	if read.Status != event.OK {
		t.say(lang.Join("", t.unlessDeclined(t.lastFailure())))
		return true, ctx.Err()
	}
	run := t.do(ctx, running(read.file))
	script := broken{path: read.file, lines: strings.Split(read.whole, "\n"), output: run.Result}
	switch {
	case t.declined || ctx.Err() != nil:
		return true, ctx.Err()
	case run.Status == event.OK:
		t.say(replies.Ask("mend.no_fault").Text("file", script.name()).With("output", outputOf(run)))
		return true, nil
	case script.faultAt() < 0:
		t.say(t.lastFailure())
		return true, nil
	}
	return true, t.tryChanges(ctx, script)
}

func (t *task) unlessDeclined(p lang.Phrase) lang.Phrase {
	if t.declined {
		return nil
	}
	return p
}

func outputOf(run call) lang.Phrase { return lang.Shaped(run.reply, firstLine) }

// sayRun tells how a script has run after a change.
func (t *task) sayRun(run call) {
	switch {
	case t.declined:
	case run.Status == event.OK:
		t.say(replies.Say("mend.runs").With("output", outputOf(run)))
	default:
		t.say(replies.Say("mend.still_fails"))
	}
}

func (t *task) tryChanges(ctx context.Context, script broken) error {
	var tried []change
	for attempt := range mostAsks {
		answer, err := t.askForMend(ctx, script, attempt)
		if err != nil {
			return err
		}
		fresh := slices.DeleteFunc(script.changesIn(answer), func(c change) bool { return slices.Contains(tried, c) })
		for _, c := range fresh[:min(len(fresh), mostChanges)] {
			tried = append(tried, c)
			if isOver := t.tryChange(ctx, script, c); isOver || ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	t.say(replies.Say("mend.gave_up").Text("file", script.name()).Int("line", script.faultAt()+1).Text("error", script.fault()))
	return nil
}

// tryChange keeps a change if the script runs with it, and else takes it back.
func (t *task) tryChange(ctx context.Context, script broken, c change) (isOver bool) {
	before, after := script.around(c)
	if t.do(ctx, ability.Call(editFile, fileParams{Path: script.path, Old: before, New: after})).Status != event.OK {
		return t.declined
	}
	run := t.do(ctx, running(script.path))
	if run.Status == event.OK {
		t.say(replies.Say("mend.changed").Text("file", script.name()).Int("line", c.at+1).
			Text("old", strings.TrimSpace(script.lines[c.at])).Text("new", strings.TrimSpace(c.line)))
		t.sayRun(run)
		return true
	}
	back := t.do(context.WithoutCancel(ctx), ability.Call(editFile, fileParams{Path: script.path, Old: after, New: before}))
	if back.Status != event.OK {
		t.say(replies.Say("mend.not_restored").Text("file", script.name()).Int("line", c.at+1))
	}
	return t.declined || back.Status != event.OK
}

func (t *task) askForMend(ctx context.Context, script broken, attempt int) (string, error) {
	endpoint, err := t.endpoint(ctx)
	if err != nil {
		return "", err
	}
	at := script.faultAt()
	code := strings.Join(script.lines[max(0, at-linesAround):min(len(script.lines), at+linesAround)], "\n")
	const form = "```python\n%s\n```\nThe line `%s` fails with %s\nWrite the corrected code, with the smallest change and no comments."
	question := fmt.Sprintf(form, strings.TrimSpace(code), strings.TrimSpace(script.lines[at]), script.fault())
	reply, err := endpoint.Chat(ctx, llm.Request{
		Messages:    []llm.Message{{Role: llm.System, Content: "You fix bugs in Python code."}, {Role: llm.User, Content: inert(question)}},
		Temperature: 0.4 * float64(attempt), MaxTokens: 60 + len(code)/2,
		Text: func(soFar string) error {
			if strings.Count(soFar, "```") >= 2 {
				return errEnough
			}
			return nil
		},
	})
	t.reply.Usage = append(t.reply.Usage, reply.Usage)
	if errors.Is(err, errEnough) || errors.Is(err, llm.ErrRepeating) {
		err = nil
	}
	return reply.Text, err
}

var errEnough = errors.New("the code is whole")
