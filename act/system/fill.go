package system

import (
	"encoding/json"
	"slices"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

var fillers = map[string]ability.Filler{
	"volume.set":  fillVolume("set"),
	"volume.up":   fillVolume("up"),
	"volume.down": fillVolume("down"),
	"calculate":   fillSum,
}

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	UpTo      slot.Words `toml:"up_to"`
	NotLevels slot.Words `toml:"not_levels"`
	Algebra   slot.Words
}](texts, "words")

type volumeSlots struct {
	Action string          `json:"action"`
	Level  json.RawMessage `json:"level,omitempty"`
}

func (v volumeSlots) command() ability.Command {
	return ability.Calling("volume."+v.Action, "volume", v)
}

func fillVolume(action string) ability.Filler {
	return func(s spoken.Sentence, _ func() time.Time) (ability.Command, bool) {
		s.Tokens = slices.DeleteFunc(slices.Clone(s.Tokens), func(t spoken.Token) bool { return phrasing.NotLevels.Has(t.Word) })
		levels, rest := slot.Level.Find(s)
		switch {
		case len(levels) > 1 || slices.ContainsFunc(rest, slot.IsCount):
			return ability.Command{}, false
		case len(levels) == 1 && phrasing.UpTo.In(rest):
			return volumeSlots{Action: "set", Level: levels[0]}.command(), true
		case len(levels) == 1:
			return volumeSlots{Action: action, Level: levels[0]}.command(), true
		case action != "set":
			return volumeSlots{Action: action}.command(), true
		}
		return ability.Asking("volume.set", replies.Ask("ask.level"), fillLevel), true
	}
}

func fillLevel(answer string) (ability.Command, bool) {
	levels, rest := slot.Level.Find(spoken.Tokenise(answer))
	if len(levels) != 1 || !slot.IsPadding(rest...) {
		return ability.Command{}, false
	}
	return volumeSlots{Action: "set", Level: levels[0]}.command(), true
}

type sumSlots struct {
	Expression json.RawMessage `json:"expression"`
}

func fillSum(s spoken.Sentence, _ func() time.Time) (ability.Command, bool) {
	sums, rest := slot.Sum.Find(s)
	if len(sums) != 1 || slices.ContainsFunc(rest, slot.IsCount) || phrasing.Algebra.In(rest) || slot.HasOperator(rest) {
		return ability.Command{}, false
	}
	return ability.Calling("calculate", "calculate", sumSlots{Expression: sums[0]}), true
}
