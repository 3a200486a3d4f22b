package hindi

import (
	"slices"
	"strings"
	"testing"
)

func TestHindiWordsBecomeDevanagariAndEnglishOnesStay(t *testing.T) {
	t.Parallel()
	english := strings.Fields("the door is to main meeting cancel timer open do me a favour")
	for text, want := range map[string]string{
		"Kal ki meeting cancel kar di.":     "कल की meeting cancel कर दी.",
		"Main Firefox khol rahee hoon!":     "मैं Firefox खोल रही हूँ!",
		"5 PM ka timer, aavaj kam":          "5 PM का timer, आवाज़ कम",
		"Do me a favour, the door is open.": "Do me a favour, the door is open.",
		"Woh naachega aur khelenge":         "वो नाचेगा और खेलेंगे",
		"screenshots bhej do, ठीक है":       "screenshots भेज दो, ठीक है",
	} {
		if got := Devanagari(text, func(word string) bool { return slices.Contains(english, word) }); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
