package reflex

import (
	"encoding/json"
	"testing"

	"jarvis/internal/base/spoken"
)

func FuzzTemplate(f *testing.F) {
	f.Add("(brew|make) [some] tea for {length:duration}", "brew tea for an hour and a half")
	f.Add("look {what} up", "look a, b up")
	f.Fuzz(func(t *testing.T, template, text string) {
		command := ownCommand{Say: []string{template}}
		if len(text) > 200 || command.compilePhrases() != nil {
			return
		}
		slots, _ := command.pattern.whole(t.Context(), spoken.Tokenise(text))
		for _, slot := range slots {
			if !json.Valid(slot.value) {
				t.Errorf("a slot holds %q", slot.value)
			}
		}
	})
}

func FuzzSentence(f *testing.F) {
	for _, seed := range []string{
		"set a timer for 2 minutes 30", "kal subah saadhe paanch baje yaad dilana",
		"open x and type y", "when I say a, mute", "what is 5 times 6",
	} {
		f.Add(seed)
	}
	r, _ := New("Jarvis")
	f.Fuzz(func(t *testing.T, text string) {
		command, _ := r.Match(t.Context(), text)
		for _, call := range command.Calls {
			if len(call.Params) > 0 && !json.Valid(call.Params) {
				t.Errorf("the parameters are %q", call.Params)
			}
		}
	})
}
