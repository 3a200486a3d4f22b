package spoken

import "testing"

func TestDevanagariIsReadAsItsRomanSpelling(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"पाँच मिनट का टाइमर लगाओ।": "paanch minute ka timer lagao",
		"आवाज़ कम करो":             "awaaz kam karo",
		"अगला गाना चलाओ":           "agla gaana chalao",
		"१५ मिनट में याद दिलाना":   "15 minute mein yaad dilana",
		"हर मंगलवार":               "har mangalvar",
		"कितने बजे हैं?":           "kitne baje hain",
	} {
		got, roman := tokensOf(text), tokensOf(want)
		for i, token := range roman {
			if len(got) != len(roman) || got[i].Folded != token.Folded {
				t.Fatalf("%q is %q, want %q", text, Joined(got), want)
			}
		}
	}
	for _, stray := range []string{"्", "़ा", "ं", "क्\u200d", "ऽ"} {
		if got := tokensOf(stray); len(got) != 1 || got[0].Word == "" {
			t.Errorf("%q is %v", stray, got)
		}
	}
}
