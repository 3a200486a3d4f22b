package reflex

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/internal/base/heard"
)

// doubted reads "fifteen@0.5" as a word of that probability.
func doubted(text string) heard.Words {
	words := heard.Sure(text)
	for i, word := range words {
		if text, probability, found := strings.Cut(word.Text, "@"); found {
			words[i].Text = text
			words[i].Probability, _ = strconv.ParseFloat(probability, 64)
		}
	}
	return words
}

// weigh returns the verdict on a first reading, and how many further ones were asked for.
func weigh(t *testing.T, first, rival, second string) (v Verdict, readings int) {
	commands, _ := New("Jarvis")
	speech := heard.Speech{
		Words:         doubted(first),
		Rival:         func(context.Context, heard.Word) heard.Words { readings++; return doubted(rival) },
		SecondOpinion: func(context.Context) heard.Words { readings++; return doubted(second) },
	}
	v = Weigh(t.Context(), speech, func(text string) (Command, bool) { return commands.Match(t.Context(), text) })
	return v, readings
}

// outcome is the question, or else the call.
func outcome(c Command) string {
	if len(c.Calls) == 0 {
		return c.Ask
	}
	return c.Calls[0].Tool + " " + string(c.Calls[0].Params)
}

func TestDoubtAboutADecidingWordIsSettledOrAskedAbout(t *testing.T) {
	t.Parallel()
	const fifteen, fifty = "Set a timer for fifteen@0.55 minutes.", "Set a timer for fifty minutes."
	for _, c := range []struct {
		why, first, rival, second, want string
		readings                        int
	}{
		{"no doubt", fifty, "", "", `set_timer {"seconds":3000}`, 0},
		{"padding", "Please@0.2 mute the speakers.", "", "", `volume {"action":"mute"}`, 0},
		{"free text", "Type hello Priya@0.2", "", "", `type_text {"text":"hello Priya"}`, 0},
		{"no rival", fifteen, "", "", `set_timer {"seconds":900}`, 1},
		{"only the spelling", fifteen, "Set a timer for 15 minutes.", "", `set_timer {"seconds":900}`, 1},
		{"a second opinion agrees", fifteen, fifty, "set a timer for 15 minutes", `set_timer {"seconds":900}`, 2},
		{"it does not", fifteen, fifty, "Set a timer for 50 minutes.", "Fifteen minutes, or fifty?", 2},
		{"opposites", "Turn the sound off.@0.5", "Turn the sound on.", "", "Off, or on?", 2},
		{"nothing supports it", "Lock@0.2 the screen.", "", "Look the scream.", "Did you say “Lock the screen”?", 2},
		{"a wrong guess would change nothing", "What time@0.2 is it?", "", "", `get_datetime {"part":"time"}`, 1},
		{"the second hears the command", "Paws.@0.5", "", "Pause.", `media {"action":"pause"}`, 2},
		{"it has made one up", "Banana.@0.5", "", "Pause.", "", 2},
		{"only the rival is a command", "Presume.@0.5", "Resume.", "", "Did you say “Resume”?", 2},
		{"a long question", "Why is the sky blue@0.3 when the sun is yellow and space is black?", "", "", "", 0},
	} {
		if v, readings := weigh(t, c.first, c.rival, c.second); outcome(v.Command) != c.want || readings != c.readings {
			t.Errorf("%s: got %q after %d readings", c.why, outcome(v.Command), readings)
		}
	}
}

func TestTwoSpellingsOfOneNameAreNotAskedAbout(t *testing.T) {
	// A window with these controls, as no other name makes a command.
	read := func(text string) (Command, bool) {
		name := strings.TrimPrefix(text, "tick ")
		if !slices.Contains([]string{"rap", "wrap", "map"}, name) {
			return Command{}, false
		}
		return Command{Intent: "tick", Calls: []act.Call{{Tool: "tick", Params: []byte(name)}}}, true
	}
	for rival, want := range map[string]string{"tick wrap": "tick rap", "tick map": "Rap, or map?"} {
		speech := heard.Speech{
			Words: doubted("tick rap@0.5"),
			Rival: func(context.Context, heard.Word) heard.Words { return doubted(rival) },
		}
		if got := outcome(Weigh(t.Context(), speech, read).Command); got != want {
			t.Errorf("against %q: got %q, want %q", rival, got, want)
		}
	}
}

func TestTheAnswerPicksAReading(t *testing.T) {
	t.Parallel()
	which, _ := weigh(t, "Set a timer for fifteen@0.5 minutes.", "Set a timer for fifty minutes.", "")
	whether, _ := weigh(t, "Mute.@0.2", "", "")
	const fifteen, fifty, refused = `set_timer {"seconds":900}`, `set_timer {"seconds":3000}`, "no answer"
	for question, answers := range map[*Command]map[string]string{
		&which.Command: {
			"Fifteen.": fifteen, "50": fifty, "I said fifty minutes": fifty, "No, fifteen!": fifteen, "the first one": fifteen,
			"Second.": fifty, "Neither.": "", "sixty": refused, "fifty one": refused, "yes": refused, "fifteen or fifty": refused,
		},
		&whether.Command: {"Yes.": `volume {"action":"mute"}`, "No.": "", "what time is it": refused},
	} {
		for answer, want := range answers {
			if c, understood := question.Answer(answer); understood != (want != refused) || (understood && outcome(c) != want) {
				t.Errorf("%q to %q: got %q, %v", answer, question.Ask, outcome(c), understood)
			}
		}
	}
	if want := (heard.Answer{"fifty", "50", "fifty minutes", "50 minutes"}); !slices.Equal(which.Command.Expected[1], want) {
		t.Errorf("it expects %q", which.Command.Expected)
	}
}
