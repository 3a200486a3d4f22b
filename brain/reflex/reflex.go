// Package reflex recognises everyday commands in milliseconds, with no language model.
package reflex

import (
	"context"
	"slices"
	"strings"
	"time"

	"jarvis/brain/meaning"
	"jarvis/brain/reflex/classify"
	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/wall"
)

// Intents that no tool carries out.
const (
	Repeat = "repeat" // asks for the last reply again
	Cancel = "cancel"
)

// Command is what a sentence asks for.
type Command = ability.Command

// Reflex holds the compiled commands.
type Reflex struct {
	// Embed lets it take paraphrases. While it is nil or fails, the templates work alone.
	Embed meaning.Embed
	// Own are the user's own commands, which come before all others. It may be nil.
	Own *Own
	Now func() time.Time

	*grammar
}

// New compiles the commands. A sentence may begin or end with the assistant's name.
func New(name string) (*Reflex, error) {
	g, err := compileGrammar(name)
	return &Reflex{Now: wall.Now, grammar: g}, err
}

// Match returns the command in a sentence, if the whole sentence is one, or is whole ones joined by "and" or "aur".
func (r *Reflex) Match(ctx context.Context, text string) (Command, bool) {
	return reading{Reflex: r, ctx: ctx, guess: r.guesser(ctx)}.match(text)
}

func (r *Reflex) guesser(ctx context.Context) Guesser {
	return func(text string) classify.Guess {
		if r.Embed == nil {
			return classify.Guess{}
		}
		vector, err := r.Embed(ctx, text)
		if err != nil {
			return classify.Guess{}
		}
		return classify.Shipped().Guess(classify.Features(text, vector))
	}
}

// Cancels reports whether a text is a plain way of saying "never mind".
func (r *Reflex) Cancels(text string) bool {
	command, _ := reading{Reflex: r, ctx: context.Background()}.template(spoken.Tokenise(text))
	return command.Intent == Cancel
}

// Guesser is a classifier of plain texts.
type Guesser func(plain string) classify.Guess

// MatchBy is Match with another classifier, for training one.
func (r *Reflex) MatchBy(text string, guess Guesser) (Command, bool) {
	return reading{Reflex: r, ctx: context.Background(), guess: guess}.match(text)
}

// reading is one attempt to understand a text.
type reading struct {
	*Reflex
	ctx   context.Context
	guess Guesser
}

// match understands nothing once its context has ended, since a command that it has passed over may have been the one.
func (r reading) match(text string) (Command, bool) {
	command, ok := r.Own.match(r.ctx, r.grammar, spoken.Tokenise(text))
	if !ok {
		command, ok = r.lesson(text)
	}
	if !ok {
		command, ok = r.command(text, maxCommands)
	}
	if !ok {
		command, ok = r.mend(spoken.Tokenise(text), 2)
	}
	if r.ctx.Err() != nil {
		return Command{}, false
	}
	return command, ok
}

const (
	maxCommands = 3 // in one sentence
	maxJoins    = 4 // places at which a sentence is tried as several commands
)

func (r reading) command(text string, most int) (Command, bool) {
	s := spoken.Tokenise(text)
	whole, understood := r.template(s)
	if len(whole.Calls) > 1 {
		return whole, true
	}
	// A paraphrase that speaks of one thing throughout is one command, however many clauses it has.
	if !understood {
		whole, understood = r.paraphrase(s)
		if understood && !traitsOf(whole.Intent).OpenEnded {
			return whole, true
		}
	}
	for _, at := range spoken.Joiner.FindAllStringIndex(text, min(maxJoins, (most-1)*maxJoins)) {
		first, _ := r.command(text[:at[0]], 1)
		if len(first.Calls) == 0 || insideALength(s, at[0]) {
			continue
		}
		// What follows a reminder is a part of its text, and must not be done now, unless it sets another.
		second, _ := r.command(text[at[1]:], most-1)
		if len(second.Calls) > 0 && (!traitsOf(first.Intent).OpenEnded || traitsOf(second.Intent).Later) {
			return Command{Intent: first.Intent, Calls: slices.Concat(first.Calls, second.Calls)}, true
		}
	}
	return whole, understood
}

// insideALength reports whether a place lies within a length of time, as the "and" of "an hour and ten minutes" does.
func insideALength(s spoken.Sentence, at int) bool {
	for i, t := range s.Tokens {
		_, n := spoken.LeadingDuration(s.Tokens[i:])
		if n > 0 && t.Start < at && at < s.Tokens[i+n-1].End {
			return true
		}
	}
	return false
}

func (r reading) template(s spoken.Sentence) (Command, bool) {
	for _, d := range r.commands {
		slots, ok := d.pattern.whole(r.ctx, s)
		if !ok {
			continue
		}
		if d.Fill {
			return ability.FillerOf(d.Intent)(s, r.Now)
		}
		return d.command(slots), true
	}
	return Command{}, false
}

// Plain is a text as the classifier reads it: without case, punctuation, a greeting or the assistant's name.
func (r *Reflex) Plain(text string) string {
	words := spoken.Joined(spoken.Tokenise(text).Tokens)
	for _, greeting := range slices.Concat(wording.Greetings.Items, []string{r.name}) {
		words = strings.TrimPrefix(words, greeting+" ")
	}
	return strings.TrimSuffix(words, " "+r.name)
}
