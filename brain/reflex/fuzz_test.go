package reflex

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/brain/reflex/classify"
	"jarvis/internal/ability"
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

// Whatever the classifier takes them for, pieces of the examples in any order give a whole command or none.
func TestNoMixtureOfWordsBreaksAFiller(t *testing.T) {
	t.Parallel()
	r, random := load(t), rand.New(rand.NewPCG(1, 2))
	examples := r.Examples()
	for _, intent := range slices.Sorted(maps.Keys(examples)) {
		words := strings.Fields(strings.Join(slices.Sorted(slices.Values(examples[intent])), " ") + " 3 to from for and $5 at")
		for tries := 0; tries < 8 && ability.FillerOf(intent) != nil; tries++ {
			var text string
			for range 1 + random.IntN(3) {
				from := random.IntN(len(words))
				text += strings.Join(words[from:min(len(words), from+1+random.IntN(5))], " ") + " "
			}
			c, _ := r.MatchBy(text, func(string) classify.Guess { return classify.Guess{Intent: intent, Probability: 1, Sure: true} })
			if c.Answer != nil {
				c, _ = c.Answer(words[random.IntN(len(words))])
			}
			if slices.ContainsFunc(c.Calls, func(call act.Call) bool { return len(call.Params) > 0 && !json.Valid(call.Params) }) {
				t.Errorf("%q gives %s", text, c.Calls)
			}
		}
	}
}
