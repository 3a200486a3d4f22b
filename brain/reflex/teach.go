package reflex

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/atomicfile"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/textfile"
)

const (
	teachIntent = "command.add"
	maxPhrase   = 8 // words
	maxSteps    = 8
)

var (
	lessonStart = regexp.MustCompile(`(?i)\b(?:when(?:ever)? I say|jab (?:bhi )?(?:main|mai|mein)),? `)
	lessonBreak = regexp.MustCompile(`(?i)(?:,? (?:bolun|bolu|boloon|kahun|kahu|kahoon))?(?:[,.:]? (?:then|toh?|you should|I want you to))?[,.:]? `)
	stepBreak   = regexp.MustCompile(spoken.Joiner.String() + `|[,.] `)
)

type lessonParams struct {
	Phrase string `json:"phrase" max:"100"`
	Does   string `json:"does" max:"1000"`
}

// lesson understands "when I say X, do Y". The phrase ends at a comma, or else at the first word from which all is commands.
func (r reading) lesson(text string) (Command, bool) {
	at := lessonStart.FindStringIndex(text)
	if at == nil {
		return Command{}, false
	}
	hindi := strings.EqualFold(text[at[0]:at[0]+3], "jab")
	if _, opens := r.lead.whole(spoken.Tokenise(text[:at[0]])); !opens || (hindi && !spoken.Words("bolun bolu boloon kahun kahu kahoon").In(spoken.Tokenise(text).Tokens)) {
		return Command{}, false
	}
	text = text[at[1]:]
	breaks := lessonBreak.FindAllStringIndex(text, maxPhrase)
	if i := slices.IndexFunc(breaks, func(at []int) bool { return at[1]-at[0] > 1 }); i >= 0 {
		breaks = breaks[i:]
	}
	for _, at := range breaks {
		if does := strings.TrimRight(text[at[1]:], ". \r\n"); len(r.steps(does, maxSteps)) > 0 {
			return single(teachIntent, "add_command", lessonParams{strings.Trim(text[:at[0]], `"'“”, `), does})
		}
	}
	return Command{Intent: teachIntent, Ask: "I can only save commands that I know by heart. Write that one in commands.toml."}, true
}

// steps reads a list of commands, parted by commas or "and". It is empty unless each is understood and needs no more.
func (r reading) steps(text string, most int) []act.Call {
	whole, _ := r.template(spoken.Tokenise(text))
	if len(whole.Calls) > 1 {
		return whole.Calls
	}
	for _, at := range stepBreak.FindAllStringIndex(text, min(2, most-1)) {
		if first, _ := r.command(text[:at[0]], 1); len(first.Calls) > 0 {
			if rest := r.steps(text[at[1]:], most-1); len(rest) > 0 {
				return slices.Concat(first.Calls, rest)
			}
		}
	}
	whole, _ = r.command(text, 1)
	return whole.Calls
}

type runParams struct {
	Say   string            `json:"say"`
	Slots map[string]string `json:"slots,omitempty"`
}

// Tools are the tools of the user's own commands. Current gives the reflex that is in use, and launch starts a program.
func Tools(current func() *Reflex, launch func(ctx context.Context, arguments []string) error) []act.Tool {
	return []act.Tool{
		act.New(act.Spec[lessonParams]{
			Name: "add_command", Description: `save a command of your own; only "when I say…" reaches it`, Risk: act.Medium, UserOnly: true,
			Plan: func(ctx context.Context, caller *act.Caller, p lessonParams) (act.Plan, error) {
				return current().planLesson(ctx, caller, p)
			},
		}),
		act.New(act.Spec[runParams]{
			Name: "run_command", Description: "start the program of a command in commands.toml", Risk: act.Medium, UserOnly: true,
			Plan: func(_ context.Context, _ *act.Caller, p runParams) (act.Plan, error) {
				commands := current().Own.current()
				i := slices.IndexFunc(commands, func(c ownCommand) bool { return c.Run != nil && slices.Contains(c.Say, p.Say) })
				if i < 0 {
					return act.Plan{}, fmt.Errorf("commands.toml has no program for %q", p.Say)
				}
				arguments, err := commands[i].arguments(p.Slots)
				return act.Plan{Confirm: commands[i].Confirm, Summary: "Run " + commands[i].Run[0] + "?", Detail: fmt.Sprintf("%q", arguments), Run: func(ctx context.Context) (act.Result, error) {
					if err := launch(ctx, arguments); err != nil {
						return act.Result{}, fmt.Errorf("%s did not run: %w", arguments[0], err)
					}
					return act.Result{Text: "Done."}, nil
				}}, err
			},
		}),
	}
}

func (r *Reflex) planLesson(ctx context.Context, caller *act.Caller, p lessonParams) (act.Plan, error) {
	phrase := spoken.Joined(spoken.Tokenise(p.Phrase).Tokens)
	calls := reading{r, r.guesser(ctx)}.steps(p.Does, maxSteps)
	switch _, isAnswer := YesOrNo(phrase); {
	case !caller.Said(p.Phrase+" "+p.Does) || len(calls) == 0:
		return act.Plan{}, act.Refuse(`a command is saved only by saying "when I say…", or by editing commands.toml`)
	case phrase == "" || isAnswer || IsStop(phrase):
		return act.Plan{}, fmt.Errorf("%q has to keep its meaning; choose another phrase", p.Phrase)
	}
	entry := fmt.Sprintf("[[command]]\nsay = %s\ndo = [\n", asJSON(phrase)) // JSON writes these values as TOML does
	for _, c := range calls {
		fields := []string{fmt.Sprintf("tool = %s", asJSON(c.Tool))}
		params, _ := convert[slotValues](c.Params)
		for _, name := range slices.Sorted(maps.Keys(params)) {
			fields = append(fields, fmt.Sprintf("%s = %s", name, timeless(name, params[name])))
		}
		entry += "  {" + strings.Join(fields, ", ") + "},\n"
	}
	entry += "]\n"
	return act.Plan{Confirm: true, Summary: fmt.Sprintf("When you say “%s”: %s. Save that?", phrase, p.Does), Detail: entry, Run: func(context.Context) (act.Result, error) {
		return act.Result{Text: fmt.Sprintf("Saved “%s”.", phrase)}, r.Own.add(entry)
	}}, nil
}

var datedTime = regexp.MustCompile(`^"\d{4}-\d\d-\d\dT(\d\d:\d\d)"$`)

// timeless takes the date off a reminder's time, since a saved command is for any day.
func timeless(name string, value []byte) []byte {
	if name != "at" {
		return value
	}
	return datedTime.ReplaceAll(value, []byte(`"$1"`))
}

func (o *Own) add(entry string) error {
	text, err := textfile.Read(o.Path)
	if errors.Is(err, os.ErrNotExist) {
		text = []byte("# Your own commands. The manual's page \"Your own commands\" describes this file.\n")
	} else if commands, err := o.read(); commands == nil {
		return fmt.Errorf("nothing was saved, since the file has a fault: %w", err)
	}
	if entry = "\n" + entry; strings.Contains(string(text), "\r\n") {
		entry = strings.ReplaceAll(entry, "\n", "\r\n")
	}
	return atomicfile.Write(o.Path, append(text, entry...))
}
