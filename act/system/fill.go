package system

import (
	"encoding/json"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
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
	c := ability.Calling("volume."+v.Action, "volume", v)
	c.Follow = func(s ability.Sequel) (ability.Command, bool) { // "no, 30"
		if s.Kind != ability.Instead {
			return ability.Command{}, false
		}
		return fillLevel(s.Text)
	}
	return c
}

func fillVolume(action string) ability.Filler {
	return func(r *ability.Request) (ability.Command, bool) {
		r.TakeWords(phrasing.NotLevels)
		levels := r.TakeAll(slot.Level)
		switch {
		case len(levels) > 1:
			return ability.Command{}, false
		case len(levels) == 1 && phrasing.UpTo.In(r.Tokens[max(0, levels[0].From-2):min(len(r.Tokens), levels[0].To+2)]):
			return volumeSlots{Action: "set", Level: levels[0].Value}.command(), true
		case len(levels) == 1:
			return volumeSlots{Action: action, Level: levels[0].Value}.command(), true
		case action != "set":
			return volumeSlots{Action: action}.command(), true
		}
		return ability.Asking("volume.set", replies.Ask("ask.level"), fillLevel), true
	}
}

func fillLevel(answer string) (ability.Command, bool) {
	r := ability.Answer(answer, nil)
	r.TakeWords(phrasing.NotLevels)
	levels := r.TakeAll(slot.Level)
	if len(levels) != 1 || r.Unaccounted() != nil {
		return ability.Command{}, false
	}
	return volumeSlots{Action: "set", Level: levels[0].Value}.command(), true
}

type sumSlots struct {
	Expression string `json:"expression"`
}

func fillSum(r *ability.Request) (ability.Command, bool) {
	return fillSumAfter("", r)
}

// fillSumAfter reads a sum, in which a leading 1 stands for an earlier one if that is given.
func fillSumAfter(earlier string, r *ability.Request) (ability.Command, bool) {
	sums := r.TakeAll(slot.Sum)
	if len(sums) != 1 || phrasing.Algebra.In(r.Left()) || slot.HasOperator(r.Left()) {
		return ability.Command{}, false
	}
	var sum sumSlots
	_ = json.Unmarshal(sums[0].Value, &sum.Expression) // it is a text
	if earlier != "" {
		rest, goesOn := strings.CutPrefix(sum.Expression, "1 ")
		if !goesOn || r.Unaccounted() != nil {
			return ability.Command{}, false
		}
		sum.Expression = "(" + earlier + ") " + rest
	}
	c := ability.Calling("calculate", "calculate", sum)
	c.Follow = func(s ability.Sequel) (ability.Command, bool) { // "and times 2"
		if s.Kind != ability.Also {
			return ability.Command{}, false
		}
		return fillSumAfter(sum.Expression, ability.Answer("1 "+s.Text, nil))
	}
	return c, true
}
