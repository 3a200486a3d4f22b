package slot

import (
	"testing"

	"jarvis/internal/base/spoken"
)

func TestAKindTakesAllOfItsWordsOrNone(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ kind, said, want string }{
		{"text", `"See you at 5".`, `"See you at 5"`},
		{"quote", "a poem", ""},
		{"name", "Visual Studio Code.", `"visual studio code"`},
		{"name", "the door", ""},
		{"name", "aaj ka", ""},
		{"duration", "an hour and a half", "5400"},
		{"duration", "an hour or so", ""},
		{"level", "half", "50"},
		{"level", "pachaas", "50"},
		{"level", "101", ""},
		{"level", "-5", ""},
		{"number", "twenty-one", "21"},
		{"url", "wikipedia dot org", `"wikipedia.org"`},
		{"path", "notes dot txt", `"notes.txt"`},
		{"path", "example.com", ""},
		{"chord", "control plus shift plus T", `"ctrl+shift+t"`},
		{"control", "the From list", `"the From list"`},
		{"control", "Savings from the", ""},
		{"sum", "subtract 5 from 12", `"12 - 5"`},
		{"sum", "the square root of 9 plus 1", `"sqrt(9) + 1"`},
		{"sum", "200 ka 15 percent", `"15 % of 200"`},
		{"sum", "five", ""},
	} {
		s := spoken.Tokenise(c.said)
		value, ok := Kinds[c.kind].Read(s, 0, len(s.Tokens))
		if ok != (c.want != "") || (ok && string(value) != c.want) {
			t.Errorf("%q as a %s is %s (%v), want %s", c.said, c.kind, value, ok, c.want)
		}
	}
}

func TestEachValueIsFoundWithItsPlace(t *testing.T) {
	t.Parallel()
	found := Duration.Locate(spoken.Tokenise("tea five minutes, eggs ninety seconds"))
	if len(found) != 2 || string(found[0].Value) != "300" || string(found[1].Value) != "90" || found[1].From != 4 || found[1].To != 6 {
		t.Errorf("found %+v", found)
	}
}
