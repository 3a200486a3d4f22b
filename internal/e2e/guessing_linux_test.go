package e2e

import (
	"strings"
	"testing"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

// say is a typed request, whatever comes of it.
func (j *jarvis) say(text string, flags ...string) string {
	return j.run(append([]string{"ask", "--quiet", text}, flags...)...).out
}

func TestFactsAreKeptCorrectedAndForgottenWithNoModel(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted).start()
	j.say("Remember that I am allergic to peanuts.")
	j.say("Remember that my sister is Maya.")
	contains(t, j.say("Forget that I like cats.", "--yes"), "no such thing")
	contains(t, j.say("Actually my sister is Mira, not Maya."), "in place of")
	contains(t, j.say("Forget my allergy."), "got no yes")
	contains(t, j.say("Forget that I am allergic to peanuts."), "Forgotten")
	contains(t, j.say("Undo that."), "Undid forgetting")
	if known := j.say("What do you know about me?"); known != "You told me: My sister is Mira. I am allergic to peanuts." {
		t.Errorf("got %q", known)
	}
}

func TestAnUnclearRequestDeletesNothingUntilItIsAnswered(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted).start()
	for _, request := range []string{
		"set a timer for ten minutes", "remind me tomorrow at 5 pm to call Sam", "remind me tomorrow at 9 am to call Sam about the party",
		"wake me at 7 every weekday", "when I say tea time, set a timer for three minutes",
	} {
		j.say(request, "--yes")
	}
	contains(t, j.say("Delete the reminder to call Sam."), "which one?")
	contains(t, j.say("The one about the party."), "Cancelled the reminder “call Sam about the party”")
	contains(t, j.say("Cancel Monday's alarm."), "will not ring")
	contains(t, j.say("Forget the tea time command."), "Removed the command")
	contains(t, j.do(event.OK, "list_timers"), "timer for 10 minutes", "call Sam.", "every weekday, but not")
	if strings.Contains(j.explain("tea time"), "set_timer") {
		t.Error("the command is still there")
	}
	contains(t, j.say("Undo that."), "Undid removing")
	j.say("wake me at 9 every day")
	contains(t, j.say("Skip my alarm."), "which one?")
	contains(t, j.say("The one at nine."), "will not ring")
	contains(t, j.explain("tea time"), "set_timer")
}

func TestUndoThatMeansTheLastThingDone(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted+usingModel(scripted.New(t, scripted.Calls("undo", "{}"), scripted.Says("That is all."))))
	openEditor(j)
	j.do(event.OK, "write_file", params("path", "kept.txt", "content", "kept"))
	j.say("Copy that.")
	j.say("Paste that.")
	j.holds("kept.txt", "kept")
	j.say("Type oops.")
	contains(t, j.say("Undo that."), "an earlier one: writing kept.txt")
	j.holds("kept.txt", "kept")
}

func TestUndoDuringAQuestionSparesTheWriteThatIsThenApproved(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted).start()
	j.put("draft.txt", "old")
	j.inTerminal(`do write_file '{"path":"draft.txt","content":"new"}'`)
	question, page := next[event.Approval](j), openSocket(t, j.must("open", "--print"))
	defer page.Close()
	page.WriteJSON(map[string]string{"type": "press", "content": "undo"})
	approve(j, page, question)
	j.expectTool("write_file")
	if undone := next[event.ToolResult](j); !strings.Contains(undone.Result, "nothing was undone") {
		t.Errorf("got %+v", undone)
	}
	j.holds("draft.txt", "new")
}
