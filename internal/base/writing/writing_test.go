package writing

import (
	"strings"
	"testing"
)

func TestSpeechIsWrittenAsPeopleWrite(t *testing.T) {
	t.Parallel()
	style := Style{Replace: map[string]string{"greater than": ">", "my address": "12 Park Street", "smiley": ":-)", "!": "never"}}
	for said, want := range map[string]string{
		"Greater than.": ">", "My address.": "12 Park Street", "Write to My Address, please.": "Write to 12 Park Street, please.",
		"Thanks, smiley.":                                     "Thanks, :-)",
		"Are you free tomorrow? Question mark.":               "Are you free tomorrow?",
		"Dear Sam comma new line how are you":                 "Dear Sam,\nHow are you",
		"I like that period See you, exclamation mark.":       "I like that. See you!",
		"He said open quote yes close quote full stop":        "He said “yes”.",
		"well hyphen known open bracket see close bracket":    "well-known (see)",
		"Open letter dot TXT.":                                "Open letter.txt.",
		"Write to Priya dot Rao at example dot com.":          "Write to priya.rao@example.com.",
		"priya at example.com":                                "priya@example.com",
		"Look at example dot co dot uk slash news today":      "Look at example.co.uk/news today",
		"It costs twenty-five dollars and five cents.":        "It costs $25.05.",
		"two thousand five hundred rupees or ten percent":     "₹2,500 or 10%",
		"Come on March third twenty twenty seven":             "Come on March 3, 2027",
		"by the twenty-first of June at three thirty p.m.":    "by 21 June at 3:30 pm.",
		"Call nine eight oh four one, then two million euros": "Call 98041, then €2 million",
	} {
		if got := style.Written(said).Words; got != want {
			t.Errorf("%q is %q", said, got)
		}
	}
	for _, plain := range []string{
		"We sell a new line of shoes.", "The trial period ends soon.", "It was a long period.", "Add a dash of salt.", "Colon cancer is curable.",
		"The dot com boom is over.", "Put a dot in the middle.", "I have two cats and twenty-one fish.", "You may first ask which one I am.",
		"Pehli baat do ek nayi line",
	} {
		if got := style.Written(plain).Words; got != plain {
			t.Errorf("%q is %q", plain, got)
		}
	}
}

func TestATextFitsItsPlace(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		field            Field
		text, said, want string // the selection is between bars
	}{
		{text: "||", said: "hello.", want: "Hello."}, {text: "Done.||", said: "next one.", want: " Next one."},
		{text: "I went to||", said: "The shop.", want: " the shop."}, {text: "I met ||", said: "Priya.", want: "Priya."},
		{text: "A ||cat.", said: "Very big.", want: "very big "}, {text: "A |red| cat.", said: "Black.", want: "black"},
		{text: "Yes||", said: "Comma, I do.", want: ", I do."}, {text: "(||", said: "so", want: "so"},
		{field: Field{OneLine: true}, text: "||", said: "Cheap flights.", want: "Cheap flights"},
		{field: Field{Terminal: true}, text: "$ ||", said: "Git status.", want: "git status"},
	} {
		parts := strings.Split(c.text, "|")
		c.field.Text, c.field.From, c.field.To = []rune(strings.Join(parts, "")), len(parts[0]), len(parts[0]+parts[1])
		if got := c.field.Fit(Style{}.Written(c.said)); got != c.want {
			t.Errorf("%q in %q is %q", c.said, c.text, got)
		}
	}
}

func TestSpelling(t *testing.T) {
	t.Parallel()
	for said, want := range map[string]string{
		"Capital A, O, I, F, E.": "Aoife", "all caps Bravo X-ray seven oh two dash Kilo": "BX702-K", "IT DKM four fifty one": "itdkm451",
		"B as in Bombay, double L, double you": "bllw", "see are why five hundred eighty seven": "cry587", "Enter 42": "Enter 42",
		"M for Mumbai at double 7 dot in": "m@77.in",
	} {
		if got := Spelt(said); got != want {
			t.Errorf("%q is %q", said, got)
		}
	}
}
