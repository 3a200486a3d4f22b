package guide

import (
	"testing"

	_ "jarvis/act/notes" // something to give help with
	"jarvis/internal/testbed/kittest"
)

func TestHelpIsMadeOfTheAbilitiesOwnExamples(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Call("help").Succeeds("list", "The page's Help")
	h.Settings.Page.Enabled = false
	h.Call("help", "topic", "notes").Says(
		"You can say “Note that the boiler code is 4417” or “What did I note about the boiler”. The manual has all of it.",
		"Aap keh sakte hain: “Note karo ki gas ka number 1906 hai”, “Maine gas ke baare mein kya note kiya tha”, "+
			"“Note that the boiler code is 4417” ya “What did I note about the boiler”. Baaki sab manual mein hai.")
	if !h.Call("help", "topic", "homework").Fails().Misread {
		t.Error("homework is not left to the model")
	}
}
