package agent

import (
	"slices"
	"strings"
	"testing"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

func TestARequestIsCutWhereTheNextThingToDoBegins(t *testing.T) {
	t.Parallel()
	for request, want := range map[string]string{
		"open the editor and type salt and pepper":  "open the editor|type salt and pepper",
		"find my lease, then tell me the rent":      "find my lease|tell me the rent",
		`type "stop and go home" and press enter`:   `type "stop and go home"|press enter`,
		"firefox kholo aur awaaz kam karo":          "firefox kholo|awaaz kam karo",
		"move a.txt, b.txt and c.md into Documents": "move a.txt into Documents|move b.txt into Documents|move c.md into Documents",
		"what is the difference of a.txt and b.txt": "what is the difference of a.txt and b.txt",
	} {
		if got := strings.Join((&task{words: request, small: true}).parts(), "|"); got != want {
			t.Errorf("%q gives %q", request, got)
		}
	}
}

func TestEveryProfileCanUseAToolTwice(t *testing.T) {
	t.Parallel()
	for _, small := range []bool{false, true} {
		r := newRig(t, scripted.Calls("open_app", `{"text":"a.txt"}`), scripted.Calls("open_app", `{"text":"b.txt"}`), scripted.Says("Opened."))
		r.endpoint.Small = small
		if said := r.ask("open a.txt and b.txt"); !slices.Equal(r.ran, []string{"open_app", "open_app"}) {
			t.Errorf("small %v: ran %q and said %q", small, r.ran, said)
		}
	}
}

func TestOnlyASmallModelHasItsChoiceNarrowed(t *testing.T) {
	t.Parallel()
	for _, small := range []bool{false, true} {
		r := newRig(t, scripted.Text(`{"actions":[{"tool":"scroll","params":{}}],"done":true}`))
		r.endpoint.Small, r.Embed = small, byWords
		r.ask("scroll down a bit")
		_, schema, _ := strings.Cut(r.server.Requests()[0], `"response_format"`)
		if !strings.Contains(schema, `"scroll"`) || strings.Contains(schema, `"get_datetime"`) == small {
			t.Errorf("small %v: %s", small, schema)
		}
	}
}

func states(plan []event.PlanStep) (all []string) {
	for _, s := range plan {
		all = append(all, string(s.State))
	}
	return all
}

func TestATaskThatStopsSaysWhatWasDoneAndWhatWasNot(t *testing.T) {
	t.Parallel()
	want := states([]event.PlanStep{{State: event.Finished}, {State: event.LeftUndone}, {State: event.LeftUndone}})
	r := newRig(t,
		scripted.Calls("set_plan", `{"steps":["Open it","Type","Scroll"]}`, "open_app", "{}"),
		scripted.Calls("set_plan", `{"steps":["Open it","Type","Scroll"],"done":1}`), scripted.Fails(400, `{"error":"no credit"}`))
	said := r.ask("open it, type hello and scroll")
	if !strings.HasSuffix(said, "no credit. So far: Opening it. Not done: Type and Scroll.") || !slices.Equal(states(r.plan), want) {
		t.Errorf("said %q with the plan %v", said, r.plan)
	}

	r = newRig(t, scripted.Text(`{"open_app":{}}`), scripted.Text(`{"type_text":{"text":"missing"}}`))
	r.endpoint.Small = true
	said = r.ask("open it, then type hello, then scroll")
	if said != "Opening it. I could not do that. There is no such program. Not done: scroll." || !slices.Equal(states(r.plan), want) {
		t.Errorf("said %q with the plan %v", said, r.plan)
	}
}
