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
	Repeat     = "repeat" // asks for the last reply again
	Cancel     = "cancel"
	CopyAnswer = "answer.copy" // asks for all of the last reply on the clipboard

	StartDictation = "dictation.start"
	Correct        = "dictation.correct" // asks for a change to what was dictated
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
	// Holds tells whether a command's condition is met. While it is nil, none is.
	Holds func(ctx context.Context, condition string, slots ability.Slots) bool
	// Model stands in for the built-in tagger and idle words, and Observe sees each request once its slots are taken. Both are for training.
	Model   *classify.Model
	Observe func(intent string, r *ability.Request)

	*grammar
}

// New compiles the commands. A sentence may begin or end with the assistant's name.
func New(name string) (*Reflex, error) {
	g, err := compileGrammar(name)
	return &Reflex{Now: wall.Now, grammar: g}, err
}

// Match returns the command in a sentence, if the whole sentence is one, or is whole ones joined by "and" or "aur".
func (r *Reflex) Match(ctx context.Context, text string) (Command, bool) {
	return r.reading(ctx).match(text)
}

func (r *Reflex) reading(ctx context.Context) reading {
	return reading{Reflex: r, ctx: ctx, guess: r.guesser(ctx)}
}

func (r *Reflex) guesser(ctx context.Context) Guesser {
	made := map[string]classify.Guess{}
	return func(text string) classify.Guess {
		if guess, known := made[text]; known || r.Embed == nil {
			return guess
		}
		vector, err := r.Embed(ctx, spoken.InWords(text))
		if err == nil {
			made[text] = classify.Shipped().Guess(classify.Features(text, vector))
		}
		return made[text]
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
	// plain takes only what is surely meant for Jarvis, and trusting takes a command whose condition is not met yet.
	plain, trusting bool
	place           string // where the control is, if that was said first
	last            bool   // it tries the commands that come last, and no others
}

// match understands nothing once its context has ended, since a command that it has passed over may have been the one.
func (r reading) match(text string) (Command, bool) {
	command, ok := r.Own.match(r.ctx, r.grammar, spoken.Tokenise(text))
	if !ok {
		command, ok = r.lesson(text)
	}
	if !ok {
		command, ok = r.correctedCommand(text)
	}
	if !ok {
		command, ok = r.inSteps(text)
	}
	if !ok {
		command, ok = r.command(text, maxCommands)
	}
	if !ok && !r.plain {
		command, ok = r.mend(spoken.Tokenise(text), 2)
	}
	if r.last = true; !ok {
		command, ok = r.template(spoken.Tokenise(text))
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
	whole, d, understood := r.templateOf(s)
	if len(whole.Calls) > 1 || d.If == wholeName {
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
		if insideALength(s, at[0]) || joinsNothing(text, at) {
			continue
		}
		first, _ := r.command(text[:at[0]], 1)
		if len(first.Calls) == 0 {
			continue
		}
		// What follows a reminder is a part of its text, and must not be done now, unless it sets another.
		second, _ := r.command(text[at[1]:], most-1)
		isUndivided := understood && second.Intent == whole.Intent && traitsOf(whole.Intent).Undivided
		if isUndivided || traitsOf(first.Intent).Aimed { // it may be the rest of a name, "Mumford and Sons", or another control's
			second, _ = r.template(spoken.Tokenise(text[at[1]:]))
		}
		if len(second.Calls) > 0 && (!traitsOf(first.Intent).OpenEnded || traitsOf(second.Intent).Later) {
			return Command{Intent: first.Intent, Calls: slices.Concat(first.Calls, second.Calls)}, true
		}
	}
	return whole, understood
}

// joinsNothing reports whether a joiner is a part of some other wording, as the "aur" of "thoda aur" is.
func joinsNothing(text string, joiner []int) bool {
	return slices.ContainsFunc(notABreak.FindAllStringIndex(strings.ToLower(text), -1), func(at []int) bool {
		return at[0] < joiner[1] && joiner[0] < at[1]
	})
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
	command, _, fits := r.templateOf(s)
	return command, fits
}

// templateOf also says which command it is.
func (r reading) templateOf(s spoken.Sentence) (Command, definition, bool) {
	if command, d, fits := r.asItStands(s); fits || r.last {
		return command, d, fits
	}
	return r.withPlaceFirst(s)
}

func (r reading) asItStands(s spoken.Sentence) (Command, definition, bool) {
	read := map[place][]candidate{}
	for _, d := range r.commands {
		if d.Last != r.last {
			continue
		}
		slots, ok := d.pattern.wholeOf(&match{Sentence: s, ctx: r.ctx, read: read})
		slots = withPlace(slots, r.place)
		if !ok || d.never.within(r.ctx, s) || (r.plain && d.Talk) || !r.meets(d.definition, slots) {
			continue
		}
		if r.guess != nil && d.Loose && ((d.Fill && r.leansToAnother(s, d.Intent)) || (isLong(slots) && r.isSureOfAnother(s, d.Intent))) {
			continue
		}
		if !d.Fill {
			return d.withSequels(d.command(slots)), d.definition, true
		}
		if command, isWhole := r.account(d, r.templated(d, s, slots)); isWhole {
			return command, d.definition, true
		}
	}
	return Command{}, definition{}, false
}

func (r reading) meets(d definition, slots []filled) bool {
	if d.If == "" || (r.trusting && !d.Bare) {
		return true
	}
	values := slotValues{}
	for _, slot := range slots {
		values[slot.name] = slot.value
	}
	return r.Holds != nil && r.Holds(r.ctx, d.If, values.texts())
}

// isLong reports whether a slot has more words than most names do.
func isLong(slots []filled) bool {
	return slices.ContainsFunc(slots, func(f filled) bool { return f.to-f.from > 2 })
}

// Plain is a text as the classifier reads it: without case, punctuation, a greeting or the assistant's name.
func (r *Reflex) Plain(text string) string {
	words := spoken.Joined(spoken.Tokenise(text).Tokens)
	for _, greeting := range slices.Concat(wording.Greetings.Items, []string{r.name}) {
		words = strings.TrimPrefix(words, greeting+" ")
	}
	return strings.TrimSuffix(words, " "+r.name)
}
