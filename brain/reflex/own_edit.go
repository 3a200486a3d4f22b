package reflex

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/atomicfile"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
	"jarvis/internal/base/textfile"
)

type phraseParams struct {
	Phrase string `json:"phrase" max:"200"`
}

// edit is the journal's record of entries that have come into commands.toml, or gone from it.
type edit struct {
	Phrase  string `json:"phrase"`
	Added   string `json:"added,omitempty"`
	Removed string `json:"removed,omitempty"`
}

func editing(own func() *Own) act.Reversible[edit] {
	return act.Reversible[edit]{
		Kind: "own command",
		Undo: func(_ context.Context, e edit, _ []byte) error { return own().undo(e) },
		Describe: func(e edit) lang.Phrase {
			if e.Added != "" {
				return replies.Say("lesson.change").Text("phrase", e.Phrase)
			}
			return replies.Say("removal.change").Text("phrase", e.Phrase)
		},
	}
}

func (o *Own) undo(e edit) error {
	if e.Removed != "" {
		return o.add(e.Removed)
	}
	text, err := o.editable()
	if err != nil {
		return err
	}
	entry := inLineEndsOf(text, "\n"+e.Added)
	at := strings.LastIndex(text, entry)
	if at < 0 {
		return replies.Say("lesson.edited").Because(act.ErrGone).Err()
	}
	return atomicfile.Write(o.Path, []byte(text[:at]+text[at+len(entry):]))
}

// editable returns the file's text, unless it has a fault that an edit could make worse.
func (o *Own) editable() (string, error) {
	text, err := textfile.Read(o.Path)
	if errors.Is(err, os.ErrNotExist) {
		return "# Your own commands. The manual's page \"Your own commands\" describes this file.\n", nil
	}
	if commands, err := o.read(); commands == nil {
		return "", replies.Say("lesson.faulty").Because(err).Err()
	}
	return string(text), nil
}

func inLineEndsOf(text, part string) string {
	part = strings.ReplaceAll(part, "\r\n", "\n")
	if strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(part, "\n", "\r\n")
	}
	return part
}

func (o *Own) add(entry string) error {
	text, err := o.editable()
	if err != nil {
		return err
	}
	return atomicfile.Write(o.Path, []byte(text+inLineEndsOf(text, "\n"+entry)))
}

// planRemoval takes out each entry that has the phrase. It asks first if other phrases go with it.
func (o *Own) planRemoval(phrase string) (act.Plan, error) {
	before, err := o.editable()
	if err != nil {
		return act.Plan{}, err
	}
	commands, _ := o.read() // the bad entries stay as they are
	named := slices.DeleteFunc(commands, func(c ownCommand) bool { return !c.isCalled(phrase) })
	if len(named) == 0 {
		return act.Plan{}, replies.Say("removal.none").Text("phrase", strconv.Quote(phrase)).Err()
	}
	after, removed, found := without(before, named)
	if !found {
		return act.Plan{}, replies.Say("removal.by_hand").Text("path", o.Path).Err()
	}
	return act.Plan{
		Ask: replies.Ask("removal.ask").Text("phrase", phrase), Detail: removed,
		Confirm: slices.ContainsFunc(named, func(c ownCommand) bool { return len(c.Say) > 1 || !slices.Equal(c.Say, named[0].Say) }),
		Snapshot: func(context.Context) (*store.Change, error) {
			if now, err := o.editable(); err != nil || now != before {
				return nil, errors.Join(err, replies.Say("removal.changed").Err())
			}
			return editing(nil).Record(edit{Phrase: phrase, Removed: removed}, nil)
		},
		Run: func(context.Context) (act.Result, error) {
			return act.Result{Reply: replies.Say("removal.removed").Text("phrase", phrase)}, atomicfile.Write(o.Path, []byte(after))
		},
	}, nil
}

// isCalled reports whether some words are one of its phrases, or the words of one without its slots.
func (c ownCommand) isCalled(words string) bool {
	s := spoken.Tokenise(words)
	if _, fits := c.pattern.whole(context.Background(), s); fits && len(c.slots) == 0 {
		return true
	}
	return slices.ContainsFunc(c.Say, func(phrase string) bool {
		phrase = placeholder.ReplaceAllString(phrase, "")
		return spoken.Plain(phrase) == spoken.Plain(words) || spoken.Plain(optionalPart.ReplaceAllString(phrase, "")) == spoken.Plain(words)
	})
}

var (
	optionalPart = regexp.MustCompile(`\[[^\[\]]*\]`)
	// leadIn is the blank lines and comments at the end of an entry, which belong to the next.
	leadIn = regexp.MustCompile(`(?m)(?:^[ \t]*(?:#.*)?\r?\n)*\z`)
)

// without cuts the entries of some commands out of the file's text, if each has a [[command]] header of its own.
func without(text string, commands []ownCommand) (rest, removed string, found bool) {
	headers := entryHeader.FindAllStringIndex(text, -1)
	if len(headers) != commands[0].entries {
		return text, "", false
	}
	headers = append(headers, []int{len(text)})
	for _, c := range slices.Backward(commands) {
		from, to := headers[c.entry][0], headers[c.entry+1][0]
		if at := leadIn.FindStringIndex(text[from:to]); at != nil {
			to = from + at[0]
		}
		removed = strings.TrimRight(text[from:to], "\r\n") + "\n" + removed
		text = text[:from] + text[to:]
	}
	return text, removed, true
}
