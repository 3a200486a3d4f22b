package spoken

import "testing"

func tokensOf(text string) []Token { return Tokenise(text).Tokens }

func TestANumberIsReadFromDigitsOrWords(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]float64{
		"1,00,000":                            100000,
		"twenty-five":                         25,
		"a hundred and five":                  105,
		"two thousand three hundred and five": 2305,
		"three point two five":                3.25,
		"do sau pachaas":                      250,
		"two lakh":                            200000,
		"saadhe paanch":                       5.5,
		"paune":                               0.75,
		"panch":                               5,
		"saat":                                7,
		"saath":                               60,
	} {
		got, ok := ParseNumber(tokensOf(text))
		if !ok || got != want {
			t.Errorf("%q is %v (%v), want %v", text, got, ok, want)
		}
	}
}

func TestWordsThatMakeNoSingleNumberAreRefused(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"", "five twenty", "bees ek", "a", "hundred and", "three point", "one point twenty", "saadhe", "tin", "car",
	} {
		if got, ok := ParseNumber(tokensOf(text)); ok {
			t.Errorf("%q is %v", text, got)
		}
	}
}
