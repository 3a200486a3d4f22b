package speak

import (
	"strings"
	"testing"
)

func TestNoMarkupIsSpokenAndEachNumberIsReadAsOne(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"- **Pi** is 3.14 🎉\n- It costs $100,000.":           "Pi is 3.14|It costs 100,000 dollars.",
		"£1, €4.50, $2.00 and $1.5 million, or ₹1,00,000":    "1 pound, 4 euros 50, 2 dollars and 1.5 million dollars, or 100000 rupees",
		"At 5:00 PM, 07:05, 17:30 or 9:00.":                  "At 5 PM, 7 oh 5, 17 30 or 9 o'clock.",
		"It was 2026-03-04T09:15:00+05:30.":                  "It was March 4, 2026 at 9 15.",
		"It is 21°C, 80% full.":                              "It is 21 degrees Celsius, 80 percent full.",
		"It has 1 GB at 12 km/h.":                            "It has 1 gigabyte at 12 kilometres an hour.",
		"Saved ~/Documents/tax_2026.pdf.":                    "Saved tax 2026 dot pdf in Documents.",
		`See C:\Users\me\notes.txt and/or report.md`:         "See notes dot txt in me and/or report dot md",
		"Go to https://www.example.com/help.":                "Go to example dot com slash help.",
		"From https://example.org/a/b?id=7%20x&y=1, or 1/2.": "From a page on example dot org, or 1/2.",
		"Write to jo.b@example.com, e.g. today.":             "Write to jo dot b at example dot com, e.g. today.",
	} {
		var got []string
		for _, sentence := range Sentences(text) {
			got = append(got, Readable(sentence))
		}
		if got := strings.Join(got, "|"); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}
