package act

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/event"
)

type lampParams struct {
	Room  string `json:"room" max:"20"`
	Level int    `json:"level,omitempty" min:"0" max:"100"`
	Tint  string `json:"tint,omitempty" enum:"warm,cold"`
}

func lamp(risk Risk, runs *int) *Gate {
	return NewGate(New(Spec[lampParams]{Name: "lamp", Aliases: []string{"light"}, Risk: risk,
		Run: func(_ context.Context, p lampParams) (Result, error) {
			switch p.Room {
			case "vault":
				return Result{}, Refuse("not the vault")
			case "attic":
				panic("no wiring")
			}
			*runs++
			return Result{Text: p.Room}, nil
		}}))
}

func call(tool, params string) Call { return Call{Tool: tool, Params: json.RawMessage(params)} }

func TestBadCallsNeverRunAndNameTheCause(t *testing.T) {
	t.Parallel()
	runs := 0
	gate := lamp(Low, &runs)
	for c, want := range map[[2]string]string{
		{"lamb", `{}`}:                                          "did you mean lamp?",
		{"lamp", ``}:                                            `missing properties: ["room"]; the call is lamp(room, level?, tint?: warm|cold)`,
		{"lamp", `{"room":""}`}:                                 "room: minLength",
		{"lamp", `{"room":"a","level":101}`}:                    "level: maximum",
		{"lamp", `{"room":"a","level":"5"}`}:                    `level: type: 5 has type "string", want "integer"`,
		{"lamp", `{"room":"a","tint":"red"}`}:                   "tint: enum",
		{"lamp", `{"room":"a","Level":999}`}:                    `unexpected additional properties ["Level"]`,
		{"lamp", `["a"]`}:                                       "one JSON object",
		{"lamp", `{"room":"` + strings.Repeat("x", 1e6) + `"}`}: "more than 20",
		{"lamp", `{"room":"attic"}`}:                            "lamp crashed: no wiring",
	} {
		got := gate.Do(t.Context(), &Caller{}, call(c[0], c[1]))
		if got.Status != event.Failed || !strings.Contains(got.Text, want) || len(got.Text) > 400 {
			t.Errorf("%.50s: got %s %.500q, want %q", c[1], got.Status, got.Text, want)
		}
	}
	if runs != 0 {
		t.Errorf("the tool ran %d times", runs)
	}
	if got := gate.Do(t.Context(), &Caller{}, call("light", `{"room":"hall","level":5.0}`)); got.Status != event.OK || got.Tool != "lamp" {
		t.Errorf("by its alias: %+v", got)
	}
}

func TestWhoIsAsked(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		risk            Risk
		tainted, asking bool
	}{{Low, false, false}, {Low, true, false}, {Medium, false, false}, {Medium, true, true}, {High, false, true}, {High, true, true}} {
		for _, answer := range []bool{false, true} {
			runs, asked := 0, false
			caller := &Caller{Tainted: c.tainted, Ask: func(_ context.Context, q Question) bool {
				asked = strings.Contains(q.Detail, "hall")
				return answer
			}}
			got := lamp(c.risk, &runs).Do(t.Context(), caller, call("lamp", `{"room":"hall"}`))
			allowed := answer || !c.asking
			if asked != c.asking || (runs == 1) != allowed || (got.Status == event.Denied) == allowed {
				t.Errorf("%+v answered %v: asked %v, ran %d times, %s", c, answer, asked, runs, got.Status)
			}
		}
	}
}

func TestAYesDoesNotLiftARefusal(t *testing.T) {
	t.Parallel()
	yes := &Caller{Ask: func(context.Context, Question) bool { return true }}
	got := lamp(High, new(int)).Do(t.Context(), yes, call("lamp", `{"room":"vault"}`))
	if got.Status != event.Denied || got.Say != "Not the vault." {
		t.Errorf("got %+v", got)
	}
}

func TestFiveActionsASecond(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		runs := 0
		gate := lamp(Low, &runs)
		ctx, cancel := context.WithTimeout(t.Context(), 1500*time.Millisecond)
		defer cancel()
		for range 20 {
			gate.Do(ctx, &Caller{}, call("lamp", `{"room":"hall"}`))
		}
		if runs != 10 {
			t.Errorf("%d actions ran in a second and a half", runs)
		}
	})
}

func TestOneYesCoversItsScopeAndNoHigherRisk(t *testing.T) {
	t.Parallel()
	plan := func(_ context.Context, caller *Caller, p lampParams) (Plan, error) {
		return Plan{Risk: Risk(p.Level), Harmless: caller.Said(p.Room), Scope: Scope{Key: p.Room, Covers: "lamps there"},
			Run: func(context.Context) (Result, error) { return Result{}, nil }}, nil
	}
	gate := NewGate(New(Spec[lampParams]{Name: "lamp", Risk: Medium, Plan: plan}))
	var asked []string
	caller := &Caller{Words: "Light the porch!", Model: true, Tainted: true, Ask: func(_ context.Context, q Question) bool {
		asked = append(asked, strings.ReplaceAll(q.Detail, "\n\nA yes also covers further lamps there for this request.", "+"))
		return true
	}}
	for _, params := range []string{
		`{"room":"hall"}`, `{"room":"hall"}`, `{"room":"den"}`, `{"room":"hall","level":2}`, `{"room":"hall","level":2}`, `{"room":"porch"}`,
	} {
		gate.Do(t.Context(), caller, call("lamp", params))
	}
	if got := strings.Join(asked, " "); got != `{"room":"hall"}+ {"room":"den"}+ {"room":"hall","level":2}+` {
		t.Errorf("asked about %s", got)
	}
}

func TestAStatedPasswordIsRefusedAndCodeIsNot(t *testing.T) {
	t.Parallel()
	for text, refused := range map[string]bool{
		"my password is hunter2": true, "Wifi password: s3cret": true, "the PIN for my card is 4321": true,
		"mera bank password abc123 hai": true,
		"password = input()":            false, `input("Password: ")`: false, "def login(password: str):": false,
		"The password is too short": false, "spin is fun": false,
	} {
		if err := CheckNoPassword(text); (err != nil) != refused {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTheModelGetsLongTextByThePage(t *testing.T) {
	t.Parallel()
	text, model := strings.Repeat("क", 2*pageSize)+"end", &Caller{Model: true}
	first, _ := model.Page(text, 0)
	last, _ := model.Page(text, 3)
	whole, _ := new(Caller).Page(text, 0)
	_, err := model.Page(text, 4)
	if err == nil || !strings.HasSuffix(first, "क\n[page 1 of 3; ask for page 2 to go on]") || last != "end" || whole != text {
		t.Errorf("the first page ends %q, and the last is %q (%v)", first[len(first)-50:], last, err)
	}
}

func TestAnOutcomeSaysThatAFurtherPageFollows(t *testing.T) {
	t.Parallel()
	gate := NewGate(New(Spec[lampParams]{Name: "manual", Plan: func(_ context.Context, caller *Caller, p lampParams) (Plan, error) {
		return Plan{Run: func(context.Context) (Result, error) {
			text, err := caller.Page(strings.Repeat("x", pageSize+1), p.Level)
			return Result{Text: text}, err
		}}, nil
	}}))
	model := &Caller{Model: true}
	first := gate.Do(t.Context(), model, call("manual", `{"room":"hall"}`))
	last := gate.Do(t.Context(), model, call("manual", `{"room":"hall","level":2}`))
	if !first.More || last.More {
		t.Errorf("more follows the first page: %v; and the last: %v", first.More, last.More)
	}
}
