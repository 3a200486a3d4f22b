package reflex

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

type runParams struct {
	Say   string            `json:"say"`
	App   string            `json:"app,omitempty"`
	Slots map[string]string `json:"slots,omitempty"`
}

// Tools are the tools of the user's own commands. Current gives the reflex that is in use, and launch starts a program.
func Tools(current func() *Reflex, launch func(ctx context.Context, arguments []string) error) []act.Tool {
	undo := []act.Undoer{editing(func() *Own { return current().Own })}
	return []act.Tool{
		act.New(act.Spec[lessonParams]{
			Name: "add_command", Description: `save a command of your own; only "when I say…" reaches it`, Risk: act.Medium, UserOnly: true,
			Traits: act.Traits{Does: act.Saves, Undo: undo},
			Plan: func(ctx context.Context, caller *act.Caller, p lessonParams) (act.Plan, error) {
				return current().planLesson(ctx, caller, p)
			},
		}),
		act.New(act.Spec[phraseParams]{
			Name: "remove_command", Description: "take a command of your own out of commands.toml", Risk: act.Medium, UserOnly: true,
			Traits: act.Traits{Does: act.Removes, Undo: undo},
			Plan: func(_ context.Context, _ *act.Caller, p phraseParams) (act.Plan, error) {
				return current().Own.planRemoval(p.Phrase)
			},
		}),
		act.New(act.Spec[act.None]{
			Name: "list_commands", Description: "name the commands of your own", UserOnly: true, Traits: act.Traits{Reads: true},
			Run: func(context.Context, act.None) (act.Result, error) { return current().Own.listAloud(), nil },
		}),
		act.New(act.Spec[runParams]{
			Name: "run_command", Description: "start the program of a command in commands.toml", Risk: act.Medium, UserOnly: true,
			Traits: act.Traits{Does: act.Anything},
			Plan: func(_ context.Context, _ *act.Caller, p runParams) (act.Plan, error) {
				return current().Own.planProgram(p, launch)
			},
		}),
	}
}

func (o *Own) planProgram(p runParams, launch func(ctx context.Context, arguments []string) error) (act.Plan, error) {
	commands := o.current()
	i := slices.IndexFunc(commands, func(c ownCommand) bool { return c.Run != nil && c.app == p.App && slices.Contains(c.Say, p.Say) })
	if i < 0 {
		return act.Plan{}, replies.Say("program.none").Text("phrase", strconv.Quote(p.Say)).Err()
	}
	arguments, err := commands[i].arguments(p.Slots)
	if err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Confirm: commands[i].Confirm, Ask: replies.Ask("program.ask").Text("program", arguments[0]), Detail: fmt.Sprintf("%q", arguments),
		Run: func(ctx context.Context) (act.Result, error) {
			if err := launch(ctx, arguments); err != nil {
				return act.Result{}, replies.Say("program.failed").Text("program", arguments[0]).Because(err).Err()
			}
			return act.Result{Reply: act.Done}, nil
		},
	}, nil
}

func (r *Reflex) planLesson(ctx context.Context, caller *act.Caller, p lessonParams) (act.Plan, error) {
	phrase := spoken.Joined(spoken.Tokenise(p.Phrase).Tokens)
	calls := r.reading(ctx).steps(p.Does, maxSteps)
	said := p.Phrase + " " + p.Does
	if p.Call != "" {
		tool, params, _ := strings.Cut(p.Call, " ")
		calls, said, p.Does = []act.Call{{Tool: tool, Params: json.RawMessage(params)}}, p.Phrase, p.Call
	}
	_, isAnswer := YesOrNo(phrase)
	switch {
	case !caller.Said(said) || len(calls) == 0:
		return act.Plan{}, act.Deny(replies.Say("lesson.unsaid"))
	case phrase == "" || isAnswer || IsStop(phrase):
		return act.Plan{}, replies.Say("lesson.reserved").Text("phrase", strconv.Quote(p.Phrase)).Err()
	}
	entry := entryFor(phrase, calls)
	return act.Plan{
		Confirm: true, Ask: replies.Ask("lesson.ask").Text("phrase", phrase).Text("does", p.Does), Detail: entry,
		Snapshot: func(context.Context) (*store.Change, error) {
			return editing(nil).Record(edit{Phrase: phrase, Added: entry}, nil)
		},
		Slight: true,
		Run: func(context.Context) (act.Result, error) {
			return act.Result{Reply: replies.Say("lesson.saved").Text("phrase", phrase)}, r.Own.add(entry)
		},
	}, nil
}

// entryFor writes a command as commands.toml holds it. JSON writes these values as TOML does.
func entryFor(phrase string, calls []act.Call) string {
	entry := fmt.Sprintf("[[command]]\nsay = %s\ndo = [\n", slot.JSON(phrase))
	for _, c := range calls {
		fields := []string{fmt.Sprintf("tool = %s", slot.JSON(c.Tool))}
		params, _ := convert[slotValues](c.Params)
		for _, name := range slices.Sorted(maps.Keys(params)) {
			fields = append(fields, fmt.Sprintf("%s = %s", name, timeless(name, params[name])))
		}
		entry += "  {" + strings.Join(fields, ", ") + "},\n"
	}
	return entry + "]\n"
}

var datedTime = regexp.MustCompile(`^"\d{4}-\d\d-\d\dT(\d\d:\d\d)"$`)

// timeless takes the date off a reminder's time, since a saved command is for any day.
func timeless(name string, value []byte) []byte {
	if name != "at" {
		return value
	}
	return datedTime.ReplaceAll(value, []byte(`"$1"`))
}
