package reflex

import (
	"bytes"
	"context"
	"slices"

	"jarvis/act"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/spoken"
)

// A word's probability. Below doubtful, other readings are looked at. Below unlikely, the word is not acted on without
// support, and below blind not even if no other reading can be had.
const doubtful, unlikely, blind = 0.7, 0.4, 0.15

// mostWeighed is in words. A longer sentence that is no command is seldom a misheard one.
const mostWeighed = 9

// Verdict is what to make of some speech: a command, which may be a question back, or else a text for the model.
type Verdict struct {
	Text       string
	Command    Command
	Understood bool
}

// reader finds the command in a text.
type reader func(text string) (Command, bool)

func (read reader) verdict(words heard.Words) Verdict {
	v := Verdict{Text: words.Text()}
	if len(words) > 0 {
		v.Command, v.Understood = read(v.Text)
	}
	return v
}

// InDoubt reports whether Weigh may go by other words than these.
func InDoubt(speech heard.Speech) bool { return speech.Least() < doubtful }

// Weigh reads speech with its doubt in mind. If a word that decides the action may have been misheard, it takes further
// readings, and asks the user when those leave it open.
func Weigh(ctx context.Context, speech heard.Speech, read func(text string) (Command, bool)) Verdict {
	w := weighing{ctx: ctx, speech: speech, read: read}
	first := w.read.verdict(speech.Words)
	word, inDoubt := w.leastSure(first)
	switch {
	case !inDoubt:
		return first
	case first.Understood:
		return w.confirm(first, word)
	}
	return w.rescue(first, word)
}

type weighing struct {
	ctx    context.Context
	speech heard.Speech
	read   reader
}

// leastSure finds the least sure of the doubtful words that matter.
func (w weighing) leastSure(first Verdict) (word heard.Word, found bool) {
	if !first.Understood && len(w.speech.Words) > mostWeighed {
		return word, false
	}
	word.Probability = doubtful
	for i, candidate := range w.speech.Words {
		if candidate.Probability < word.Probability && (!first.Understood || w.decides(first, i)) {
			word, found = candidate, true
		}
	}
	return word, found
}

// decides reports whether a word is neither padding, which the command can do without, nor free text, which may be anything.
func (w weighing) decides(first Verdict, i int) bool {
	words := w.speech.Words
	if first.isSame(w.read.verdict(slices.Concat(words[:i], words[i+1:]))) {
		return false
	}
	if isNumber(words[i]) {
		return true
	}
	other := w.read.verdict(slices.Concat(words[:i], heard.Sure("zorblat"), words[i+1:]))
	return other.Command.Intent != first.Command.Intent || other.Command.Ask != first.Command.Ask
}

func isNumber(word heard.Word) bool {
	return slices.ContainsFunc(spoken.Tokenise(word.Text).Tokens, slot.IsCount)
}

func (w weighing) rival(word heard.Word) Verdict {
	if w.speech.Rival == nil {
		return Verdict{}
	}
	return w.read.verdict(w.speech.Rival(w.ctx, word))
}

func (w weighing) secondOpinion() (v Verdict, sureness float64) {
	if w.speech.SecondOpinion == nil {
		return Verdict{}, 0
	}
	words := w.speech.SecondOpinion(w.ctx)
	return w.read.verdict(words), words.Least()
}

// confirm lets a command stand unless another is about as likely, or nothing supports it.
func (w weighing) confirm(first Verdict, word heard.Word) Verdict {
	rival := w.rival(word)
	if rival.isRespelt(first) {
		return first
	}
	contested := rival.acts() && !rival.isSame(first)
	if !contested && (word.Probability >= unlikely || rival.isSame(first) || first.isHarmless()) {
		return first
	}
	second, _ := w.secondOpinion()
	switch {
	case second.isSame(first):
		return first
	case contested:
		return first.or(rival)
	case second.acts():
		return first.or(second)
	case w.speech.SecondOpinion == nil && (word.Probability >= blind || !isNumber(word)):
		return first
	}
	return first.ifSaid(first)
}

// rescue looks for a command in the other readings of a short sentence that is none.
func (w weighing) rescue(first Verdict, word heard.Word) Verdict {
	rival := w.rival(word)
	if rival.Understood && rival.isHarmless() {
		return rival
	}
	second, sureness := w.secondOpinion()
	switch {
	case second.Understood && second.soundsLike(first) && !traitsOf(second.Command.Intent).Exact &&
		(second.isSame(rival) || second.isHarmless() || sureness >= unlikely):
		return second
	case rival.acts():
		return first.ifSaid(rival)
	case second.acts() && second.soundsLike(first):
		return first.ifSaid(second)
	}
	return first
}

func (v Verdict) acts() bool { return len(v.Command.Calls) > 0 }

// isHarmless reports whether a wrong guess would change nothing.
func (v Verdict) isHarmless() bool {
	return v.Command.Ask != "" || traitsOf(v.Command.Intent).Reads
}

func (v Verdict) isSame(other Verdict) bool {
	a, b := v.Command, other.Command
	return v.Understood && other.Understood && a.Intent == b.Intent && a.Ask == b.Ask &&
		slices.EqualFunc(a.Calls, b.Calls, func(a, b act.Call) bool { return a.Tool == b.Tool && bytes.EqualFold(a.Params, b.Params) })
}

// isRespelt reports whether two readings are one command in two spellings, between which no spoken answer could choose.
func (v Verdict) isRespelt(other Verdict) bool {
	return v.acts() && v.Command.Intent == other.Command.Intent && spoken.SoundTheSame(v.Text, other.Text)
}

// soundsLike guards against a second recogniser that has made a command up.
func (v Verdict) soundsLike(other Verdict) bool { return spoken.Unlikeness(v.Text, other.Text) <= 0.5 }
