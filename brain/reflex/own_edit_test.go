package reflex

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/internal/testbed/tooltest"
)

func editor(t *testing.T, r *Reflex) *tooltest.User {
	tools, journal := Tools(func() *Reflex { return r }, nil), tooltest.Store(t)
	user := tooltest.New(t, append(tools, act.Undo(journal, act.UndoersOf(tools)...))...)
	user.Journal = journal
	return user
}

func TestAnOwnCommandIsRemovedAloneAndBroughtBack(t *testing.T) {
	t.Parallel()
	const tea = "[[command]]\nsay = 'tea time'\ndo = [{tool = 'set_timer', seconds = 180}]\n"
	for _, newline := range []string{"\n", "\r\n"} {
		saved := func(text string) string { return strings.ReplaceAll(text, "\n", newline) }
		r, _ := withOwn(t, saved("# Mine\n"+tea+"\n# About the wiki\n"+sample))
		user := editor(t, r)
		user.Call("remove_command", "phrase", "coffee time").Fails("no command of your own")
		user.Call("remove_command", "phrase", "chai").IsDeclined("all of its phrases")
		user.Call("remove_command", "phrase", "Tea time").Succeeds("Removed")
		if text, _ := os.ReadFile(r.Own.Path); string(text) != saved("# Mine\n\n# About the wiki\n"+sample) {
			t.Errorf("left %q", text)
		}
		user.Call("undo").Gives("Undid removing the command “Tea time”.")
		if got, _ := r.Match(t.Context(), "tea time"); got.Intent != OwnIntent {
			t.Errorf("it is %s now", got.Intent)
		}
	}
}

func TestSavingACommandIsUndone(t *testing.T) {
	t.Parallel()
	r, _ := withOwn(t, sample)
	user := editor(t, r)
	user.Caller.Words = "when I say hush hush, mute"
	user.Allow("add_command", "phrase", "hush hush", "does", "mute").Succeeds()
	user.Call("undo").Succeeds("saving the command")
	if text, _ := os.ReadFile(r.Own.Path); string(text) != sample {
		t.Errorf("left %q", text)
	}
}

func TestAPathWithAControlCharacterAndACurlyQuoteAreNamed(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		`run = ["C:\tools\notes.exe"]`:                       `line 3: run has the control character '\t'`,
		`run = ["notepad", "D:\new\todo.txt"]`:               "single quotes",
		`do = [{tool = "open_file", path = "C:\reports\b"}]`: `path has the control character '\r'`,
		`run = ["C:\Users\me\a.exe"]`:                        "single quotes",
		`run = [“notepad”]`:                                  "“ (U+201C) is a curly quote",
		`run = ["notify-send", "one\ntwo"]`:                  "<nil>",
		`run = ['C:\tools\notes.exe']`:                       "<nil>",
	} {
		if _, faults := withOwn(t, "[[command]]\nsay = 'notes'\n"+line); !strings.Contains(faults(), want) {
			t.Errorf("%s: %s", line, faults())
		}
	}
}

func TestAnAccentMatchesHoweverItIsEncoded(t *testing.T) {
	t.Parallel()
	forms := []string{"caf\u00e9 time", "cafe\u0301 time"}
	for _, phrase := range forms {
		r, _ := withOwn(t, "[[command]]\nsay = '"+phrase+"'\nrun = ['brew']")
		for _, said := range forms {
			if got, _ := r.Match(t.Context(), said); got.Intent != OwnIntent {
				t.Errorf("%+q does not match %+q", said, phrase)
			}
		}
	}
}

// counting counts the looks that a match takes at its context, which is one for each step.
type counting struct {
	context.Context
	looks, most int
}

func (c *counting) Err() error {
	if c.looks++; c.looks > c.most {
		return context.Canceled
	}
	return nil
}

func TestMatchingTakesStepsInProportionToTheSentenceAndObeysItsContext(t *testing.T) {
	t.Parallel()
	const words = 1200
	for phrase, said := range map[string]string{
		"note {a} {b} {c} please":                                 "note" + strings.Repeat(" word", words),
		"note" + strings.Repeat(" [so]", 40) + " x":               "note" + strings.Repeat(" so", 20),
		"note {a} " + strings.Repeat("(so|so so) ", 30) + "{b} x": "note" + strings.Repeat(" so", 100),
	} {
		r, _ := withOwn(t, fmt.Sprintf("[[command]]\nsay = %q\nrun = ['a']", phrase))
		ctx := &counting{Context: t.Context(), most: 20 * words}
		if _, ok := r.Match(ctx, said); ok || ctx.looks > ctx.most {
			t.Errorf("%.30q: understood %v after %d steps", phrase, ok, ctx.looks)
		}
		fitting := said + phrase[strings.LastIndex(phrase, " "):]
		if got, _ := r.Match(t.Context(), fitting); got.Intent != OwnIntent {
			t.Errorf("%.30q does not take what fits it", phrase)
		}
		if _, ok := r.Match(&counting{Context: t.Context()}, fitting); ok {
			t.Errorf("%.30q went on after its context had ended", phrase)
		}
	}
}
