package reflex

import (
	"encoding/json"
	"slices"

	"jarvis/act"
	"jarvis/internal/base/spoken"
)

// The intents that code refers to.
const (
	setTimer    = "timer.set"
	setAlarm    = "alarm.set"
	setReminder = "reminder.set"
	setVolume   = "volume.set"
	calculate   = "calculate"
)

// filler reads an intent's slots from wherever they stand in a sentence. It fails if the sentence holds more than it can take.
type filler func(r *Reflex, s spoken.Sentence) (Command, bool)

var fillers = map[string]filler{
	setTimer: fillTimer, setAlarm: fillAlarm, setReminder: fillReminder, calculate: fillSum,
	"timer.cancel": fillCancel("timer"), "alarm.cancel": fillCancel("alarm"), "reminder.cancel": fillCancel("reminder"),
	"alarm.list": fillList("alarm"), "reminder.list": fillList("reminder"),
	setVolume: fillVolume("set"), "volume.up": fillVolume("up"), "volume.down": fillVolume("down"),
}

func single[P any](intent, tool string, params P) (Command, bool) {
	return Command{Intent: intent, Calls: []act.Call{call(tool, params)}}, true
}

// find returns the values that read finds in a sentence, from left to right and each as long as it can be, with the
// tokens that are left.
func find(s spoken.Sentence, kind slotKind) (values []json.RawMessage, rest []spoken.Token) {
next:
	for from := 0; from < len(s.Tokens); from++ {
		for to := min(len(s.Tokens), from+kind.longest); to > from; to-- {
			if value, ok := kind.read(s, from, to); ok {
				values, from = append(values, value), to-1
				continue next
			}
		}
		rest = append(rest, s.Tokens[from])
	}
	return values, rest
}

// isCount reports whether a token is a number, unless it is a word that is more often something else.
func isCount(t spoken.Token) bool {
	_, ok := spoken.ParseNumber([]spoken.Token{t})
	return ok && !slices.Contains([]string{"do", "ek"}, t.Word)
}

type volumeParams struct {
	Action string          `json:"action"`
	Level  json.RawMessage `json:"level,omitempty"`
}

func fillVolume(action string) filler {
	return func(r *Reflex, s spoken.Sentence) (Command, bool) {
		s.Tokens = slices.DeleteFunc(slices.Clone(s.Tokens), func(t spoken.Token) bool { return t.Word == "do" })
		levels, rest := find(s, slotKinds["level"])
		switch {
		case len(levels) > 1 || slices.ContainsFunc(rest, isCount):
			return Command{}, false
		case len(levels) == 1 && action != "set" && !spoken.Words("to at tak").In(rest):
			return single("volume."+action, "volume", volumeParams{action, levels[0]})
		case len(levels) == 1:
			return single(setVolume, "volume", volumeParams{"set", levels[0]})
		case action != "set":
			return single("volume."+action, "volume", volumeParams{Action: action})
		}
		return Command{Intent: setVolume, Ask: "To what level?", Answer: func(text string) (Command, bool) {
			levels, rest := find(spoken.Tokenise(text), slotKinds["level"])
			if len(levels) != 1 || !isPadding(rest) {
				return Command{}, false
			}
			return single(setVolume, "volume", volumeParams{"set", levels[0]})
		}}, true
	}
}

// padding are the words that an answer may have around its value.
var padding = spoken.Words("for to at it make set about around just please percent level say lets um uh ka ke liye par pe karo kar do thanks ok okay")

func isPadding(tokens []spoken.Token) bool { return padding.Leading(tokens) == len(tokens) }

type sumParams struct {
	Expression json.RawMessage `json:"expression"`
}

var algebra = spoken.Words("x y derivative integral factor factorial log sine cosine remainder modulo")

func fillSum(_ *Reflex, s spoken.Sentence) (Command, bool) {
	sums, rest := find(s, slotKinds["sum"])
	if len(sums) != 1 || slices.ContainsFunc(rest, isCount) || algebra.In(rest) || operator.MatchString(operatorWords.Replace(" "+spoken.Joined(rest)+" ")) {
		return Command{}, false
	}
	return single(calculate, "calculate", sumParams{sums[0]})
}
