package lang

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

var hinglish = Named("Hinglish")

var book = NewBook(fstest.MapFS{
	"replies.en.toml": {Data: []byte(`
		opened = "Opened {{.name}}."
		unread = "could not read it: {{.cause}}"
		which = "Which one?"
		rare = "Only in English."
		files = { one = "{{.count}} file", other = "{{.count}} files" }`)},
	"replies.hi-Latn.toml": {Data: []byte(`
		opened = "{{.name}} khol diya."
		unread = "padh nahi paayi: {{.cause}}"`)},
})

func TestAPhraseHasWordsInEachLanguage(t *testing.T) {
	t.Parallel()
	moment := time.Date(2027, time.March, 6, 15, 5, 0, 0, time.UTC)
	names := Texts([]string{"a", "b", "c", "d"})
	for _, c := range []struct {
		phrase            Phrase
		english, hinglish string
	}{
		{book.Say("opened").Text("name", "Paint"), "Opened Paint.", "Paint khol diya."},
		{book.Say("opened").Text("name", "{{.name}} <b>"), "Opened {{.name}} <b>.", "{{.name}} <b> khol diya."},
		{book.Say("opened").With("name", Or(names[:2]...)), "Opened a or b.", "a ya b khol diya."},
		{book.Say("rare"), "Only in English.", "Only in English."},
		{Join(", ", book.Say("files").Count(1), nil, Text(""), book.Say("files").Count(2)), "1 file, 2 files", "1 file, 2 files"},
		{Some(names, 2), "a, b and 2 more", "a, b aur 2 baaki"},
		{Length(2*time.Hour + 61*time.Second), "2 hours, 1 minute and 1 second", "2 ghante, 1 minute aur 1 second"},
		{Length(0), "0 seconds", "0 second"},
		{Join(" ", Clock(moment), Weekday(moment.Weekday())), "3:05 PM Saturday", "3:05 PM Saturday"},
		{Sentence(Date(moment)), "March 6, 2027.", "March 6, 2027."},
	} {
		if got := [2]string{c.phrase.In(English), c.phrase.In(hinglish)}; got != [2]string{c.english, c.hinglish} {
			t.Errorf("got %q, want %q and %q", got, c.english, c.hinglish)
		}
	}
}

func TestAMessageIsNotChangedByItsCopies(t *testing.T) {
	t.Parallel()
	first := book.Say("opened").Text("name", "a")
	second := first.Text("name", "b")
	if first.In(nil) != "Opened a." || !first.Is(second) || first.Is(book.Say("rare")) || first.Is(Text("Opened a.")) {
		t.Errorf("got %q and %q", first.In(nil), second.In(nil))
	}
}

func TestAnErrorKeepsItsCauseAndItsWords(t *testing.T) {
	t.Parallel()
	err := book.Say("unread").Because(io.EOF).Err()
	if !errors.Is(err, io.EOF) || err.Error() != "could not read it: EOF" {
		t.Errorf("got %v", err)
	}
	for want, err := range map[string]error{
		"padh nahi paayi: EOF":                  err,
		"padh nahi paayi: padh nahi paayi: EOF": book.Say("unread").Because(err).Err(),
		"padh nahi paayi: EOF\nEOF":             errors.Join(err, io.EOF),
		"a.txt: could not read it: EOF":         fmt.Errorf("a.txt: %w", err),
		"EOF, then could not read it: EOF":      fmt.Errorf("%w, then %w", io.EOF, err),
	} {
		if got := Explain(err).In(hinglish); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyADeclaredQuestionAtTheEndAsks(t *testing.T) {
	t.Parallel()
	which, rare := book.Ask("which"), book.Say("rare")
	for i, phrase := range []Phrase{which, Sentence(Explain(which.Err())), Join(" ", rare, which)} {
		if !Asks(phrase) {
			t.Errorf("phrase %d does not ask", i)
		}
	}
	for i, phrase := range []Phrase{nil, rare, Text("Why?"), Join(" ", which, rare), Join(" ")} {
		if Asks(phrase) {
			t.Errorf("phrase %d asks", i)
		}
	}
}

func TestMergingGathersTheWordsOfEveryLanguage(t *testing.T) {
	t.Parallel()
	words := MergeFrom[struct {
		Greetings List
		Verb      Pattern
		Levels    map[string]int
	}](fstest.MapFS{
		"words.en.toml":      {Data: []byte("greetings = 'hi | hey there'\nverb = '''\n  open|\n  start'''\nlevels.half = 50")},
		"words.hi-Latn.toml": {Data: []byte("greetings = 'arre'\nverb = 'khol'\nlevels.aadha = 50")},
	}, "words")
	if !slices.Equal(words.Greetings.Items, []string{"hi", "hey there", "arre"}) || len(words.Levels) != 2 {
		t.Errorf("got %+v", words)
	}
	if words.Verb.String() != "(?:open|start|khol)" {
		t.Errorf("the pattern is %s", words.Verb)
	}
}
