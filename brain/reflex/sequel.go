package reflex

import (
	"context"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// sequelKinds are in the order in which their rules are tried.
var sequelKinds = []ability.SequelKind{ability.Learn, ability.Withdraw, ability.Again, ability.Also, ability.Instead}

// MatchAfter is Match for a sentence that may answer the last command's question, or go on from it: "no, ten".
func (r *Reflex) MatchAfter(ctx context.Context, last Command, text string) (Command, bool) {
	return r.reading(ctx).after(last, text)
}

// MatchOverheard is MatchAfter for words that may be anybody's. It takes no paraphrase and mends nothing.
func (r *Reflex) MatchOverheard(ctx context.Context, last Command, text string) (Command, bool) {
	read := r.reading(ctx)
	read.plain = true
	return read.after(last, text)
}

func (r reading) after(last Command, text string) (Command, bool) {
	if last.Answer != nil && last.Yields {
		if command, isCommand := r.match(text); isCommand {
			return command, true
		}
	}
	if last.Answer != nil && !r.Cancels(text) {
		if command, fills := r.answer(last, text); fills {
			return command, true
		}
	}
	if command, follows := r.sequel(last, text); follows {
		return command, true
	}
	return r.match(text)
}

// answer takes an answer as it was said, or else as it was corrected.
func (r reading) answer(question Command, text string) (Command, bool) {
	command, fills := question.Answer(text)
	if corrected, was := r.corrected(text); was && !fills {
		return question.Answer(corrected)
	}
	return command, fills
}

func (r reading) sequel(last Command, text string) (Command, bool) {
	if last.Follow == nil {
		return Command{}, false
	}
	s := spoken.Tokenise(text)
	if _, isOwn := r.Own.match(r.ctx, r.grammar, s); isOwn {
		return Command{}, false
	}
	for _, kind := range sequelKinds {
		slots, fits := r.sequels[kind].whole(r.ctx, s)
		if !fits {
			continue
		}
		sequel := ability.Sequel{Kind: kind}
		if len(slots) > 0 {
			sequel.Text = s.Between(slots[0].from, slots[0].to)
			if command, isWhole := r.template(spoken.Tokenise(sequel.Text)); isWhole { // "and mute"
				return command, command.Intent != Cancel
			}
		}
		if command, follows := last.Follow(sequel); follows {
			return command, true
		}
	}
	return Command{}, false
}

// withSequels lets "more" do a command again, if it is of that kind.
func (d definition) withSequels(c Command) Command {
	if !d.Again {
		return c
	}
	others := c.Follow
	c.Follow = func(s ability.Sequel) (Command, bool) {
		if s.Kind == ability.Again || others == nil {
			return c, s.Kind == ability.Again
		}
		return others(s)
	}
	return c
}
