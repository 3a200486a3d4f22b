package reflex

import (
	"context"
	"fmt"
	"reflect"
	"sync"
	"testing"
	"time"

	"jarvis/internal/ability"
)

var builtIn = sync.OnceValues(func() (*grammar, error) { return compileGrammar("Jarvis") })

func load(t testing.TB) *Reflex {
	g, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	return &Reflex{grammar: g, Now: func() time.Time { return time.Date(2026, 12, 25, 10, 15, 0, 0, time.UTC) }}
}

func TestEachCommandTakesItsExamplesAndNotItsMisses(t *testing.T) {
	t.Parallel()
	r := load(t)
	for _, d := range r.commands {
		if len(d.examples()) == 0 || len(d.misses()) == 0 {
			t.Errorf("%s needs examples and misses", d.Intent)
		}
		for text, params := range d.examples() {
			there := *r
			there.Holds = func(_ context.Context, condition string, _ ability.Slots) bool { return condition == d.If }
			got, _ := there.Match(t.Context(), text)
			if got.Intent != d.Intent || (params != "" && (len(got.Calls) == 0 || string(got.Calls[0].Params) != params)) {
				t.Errorf("%q is %s %s, want %s %s", text, got.Intent, got.Calls, d.Intent, params)
			}
		}
		for _, text := range d.misses() {
			if got, ok := r.Match(t.Context(), text); ok {
				t.Errorf("%q was taken for %s %s", text, got.Intent, got.Calls)
			}
		}
	}
}

func TestPunctuationAndCaseChangeNothing(t *testing.T) {
	t.Parallel()
	r := load(t)
	want, ok := r.Match(t.Context(), "open notepad")
	for _, text := range []string{"Open, Notepad.", "OPEN NOTEPAD!", " Open. Notepad ", "Hey Jarvis, open Notepad, please."} {
		if got, _ := r.Match(t.Context(), text); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%q is %s, want %s", text, got.Calls, want.Calls)
		}
	}
}

func TestCommandsOfSeveralCalls(t *testing.T) {
	t.Parallel()
	r := load(t)
	for text, want := range map[string]string{
		"Type hello world in Notepad": `[{open_app {"app_name":"notepad"}} {type_text {"text":"hello world"}}]`,
		`Open Firefox and search for "$query" & co.`: `[{open_app {"app_name":"firefox"}} {hotkey {"keys":"ctrl+l"}} ` +
			`{type_text {"text":"\"$query\" \u0026 co"}} {press_key {"key":"enter"}}]`,
		"Type fish and chips, and then press Enter.": `[{type_text {"text":"fish and chips"}} {hotkey {"keys":"enter"}}]`,
		"Gaana roko aur screenshot lo":               `[{media {"action":"pause"}} {screenshot {}}]`,
		"Mute and tell me a joke":                    `[]`,
	} {
		if got, _ := r.Match(t.Context(), text); fmt.Sprintf("%s", got.Calls) != want {
			t.Errorf("%q is %s", text, got.Calls)
		}
	}
}

func TestAQuestionChangesNothing(t *testing.T) {
	t.Parallel()
	r := load(t)
	for _, text := range []string{
		"Is the sound muted?", "Am I muted?", "Is the volume up?", "Did you pause the music?", "Is Firefox open?",
		"Should I lock the screen?",
	} {
		if got, ok := r.Match(t.Context(), text); ok && got.Intent != "volume.get" {
			t.Errorf("%q was taken for %s", text, got.Intent)
		}
	}
}

func TestOnlyAPlainYesOrNoIsAnAnswer(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][2]bool{
		"Yes.": {true, true}, "Haan ji": {true, true}, "Yeah, go ahead": {true, true}, "No!": {false, true}, "Nahi": {false, true},
		"Don't do it": {false, true}, "yes, no": {}, "not sure": {}, "Yes?": {}, "yesterday": {}, "please": {}, "": {},
	} {
		if yes, isAnswer := YesOrNo(text); [2]bool{yes, isAnswer} != want {
			t.Errorf("%q: yes %v, answer %v", text, yes, isAnswer)
		}
	}
}
