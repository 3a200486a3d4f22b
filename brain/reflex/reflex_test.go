package reflex

import (
	"fmt"
	"reflect"
	"testing"
)

func load(t testing.TB) *Reflex {
	r, err := New("Jarvis")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEachCommandTakesItsExamplesAndNotItsMisses(t *testing.T) {
	r := load(t)
	for _, d := range r.definitions {
		if len(d.Examples) == 0 || len(d.Misses) == 0 {
			t.Errorf("%s needs examples and misses", d.Intent)
		}
		for text, params := range d.Examples {
			got, _ := r.Match(text)
			if got.Intent != d.Intent || (d.Tool != "" && string(got.Calls[0].Params) != params) {
				t.Errorf("%q is %s %s, want %s %s", text, got.Intent, got.Calls, d.Intent, params)
			}
		}
		for _, text := range d.Misses {
			if got, ok := r.Match(text); ok {
				t.Errorf("%q was taken for %s %s", text, got.Intent, got.Calls)
			}
		}
	}
}

func TestR4PunctuationAndCaseChangeNothing(t *testing.T) {
	r := load(t)
	want, ok := r.Match("open notepad")
	for _, text := range []string{"Open, Notepad.", "OPEN NOTEPAD!", " Open. Notepad ", "Hey Jarvis, open Notepad, please."} {
		if got, _ := r.Match(text); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestCommandsOfSeveralCalls(t *testing.T) {
	r := load(t)
	for text, want := range map[string]string{
		"Type hello world in Notepad":                `[{open_app {"app_name":"notepad"}} {type_text {"text":"hello world"}}]`,
		`Open Firefox and search for "$query" & co.`: `[{open_app {"app_name":"firefox"}} {hotkey {"keys":"ctrl+l"}} {type_text {"text":"\"$query\" \u0026 co"}} {press_key {"key":"enter"}}]`,
		"Type fish and chips, and then press Enter.": `[{type_text {"text":"fish and chips"}} {hotkey {"keys":"enter"}}]`,
		"Gaana roko aur screenshot lo":               `[{media {"action":"pause"}} {screenshot {}}]`,
		"Mute and tell me a joke":                    `[]`,
	} {
		if got, _ := r.Match(text); fmt.Sprintf("%s", got.Calls) != want {
			t.Errorf("%q is %s", text, got.Calls)
		}
	}
}

func TestL2AQuestionChangesNothing(t *testing.T) {
	r := load(t)
	for _, text := range []string{"Is the sound muted?", "Am I muted?", "Is the volume up?", "Did you pause the music?", "Is Firefox open?", "Should I lock the screen?"} {
		if got, ok := r.Match(text); ok && got.Intent != "volume.get" {
			t.Errorf("%q was taken for %s", text, got.Intent)
		}
	}
}

func TestDurations(t *testing.T) {
	for text, want := range map[string]int{
		"90 secs": 90, "1.5 hours": 5400, "half an hour": 1800, "two and a half minutes": 150, "a minute and a half": 90,
		"1 hour and 20 minutes": 4800, "2 minutes 30": 150, "a hundred and twenty seconds": 120, "a quarter of an hour": 900, "5min": 300,
		"dedh ghanta": 5400, "aadha ghanta": 1800, "saadhe teen minute": 210, "sawa ghante": 4500, "pandrah minat": 900, "saat minute": 420, "saath second": 60,
		"five": 0, "minutes": 0, "five twenty minutes": 0, "3 minutes 2 hours": 0, "0 seconds": 0, "the minutes": 0,
	} {
		if got, ok := parseDuration(tokenise(text).tokens); ok != (want > 0) || (ok && got != want) {
			t.Errorf("%q is %d (%v), want %d", text, got, ok, want)
		}
	}
}

func TestAnswers(t *testing.T) {
	for text, want := range map[string][2]bool{
		"Yes.": {true, true}, "Haan ji": {true, true}, "Yeah, go ahead": {true, true}, "No!": {false, true}, "Nahi": {false, true},
		"Don't do it": {false, true}, "yes, no": {}, "not sure": {}, "Yes?": {}, "yesterday": {}, "please": {}, "": {},
	} {
		if yes, isAnswer := YesOrNo(text); [2]bool{yes, isAnswer} != want {
			t.Errorf("%q: yes %v, answer %v", text, yes, isAnswer)
		}
	}
}
