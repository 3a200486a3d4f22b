package reflex

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/brain/reflex/classify"
	"jarvis/internal/base/spoken"
)

// longestParaphrase is in words. Nobody gives an everyday command in more.
const longestParaphrase = 40

// paraphrase asks the classifier, and then checks what a bag of words cannot see.
func (r reading) paraphrase(s spoken.Sentence) (Command, bool) {
	plain := r.Plain(s.Text)
	if plain == "" || r.plain || len(s.Tokens) > longestParaphrase {
		return Command{}, false
	}
	d, odds, isSure := r.likeliest(r.guess(plain), s)
	if !isSure || !r.isOneThing(d.Intent, plain) {
		return Command{}, false
	}
	if !strings.Contains(plain, " ") && !templateWords()[d.Intent][spoken.Fold(plain)] { // of a lone word, any guess is wild
		return Command{}, false
	}
	request := r.tagged(d, s)
	request.Odds = min(odds, 0.999)
	return r.account(d, request)
}

// leastRival is the probability that an intent must have by itself to gain from others' being ruled out.
const leastRival = 0.2

// likeliest picks among the classifier's guesses. One that the words rule out leaves its share to the others, if it is
// about the same kind of thing: "extend my alarm" sets none, whatever else it does.
func (r reading) likeliest(guess classify.Guess, s spoken.Sentence) (best compiled, odds float32, isSure bool) {
	var ruledOut []classify.Rival
	for _, rival := range append([]classify.Rival{{Intent: guess.Intent, Probability: guess.Probability}}, guess.Rivals[:]...) {
		d, fits := r.fitting(rival.Intent, s)
		switch {
		case !fits:
			ruledOut = append(ruledOut, rival)
		case rival.Intent == guess.Intent && guess.Sure:
			return d, guess.Probability, true
		case best.Intent == "":
			best, odds = d, rival.Probability
		}
	}
	if odds < leastRival {
		return best, odds, false
	}
	rest := float32(1)
	for _, rival := range ruledOut {
		if thingOf(rival.Intent) == thingOf(best.Intent) {
			rest -= rival.Probability
		}
	}
	return best, odds / rest, odds/rest >= r.model().Threshold
}

func thingOf(intent string) string {
	thing, _, _ := strings.Cut(intent, ".")
	return thing
}

// RulesOut reports whether a text's own words keep it from being a paraphrase of an intent. It is for training.
func (r *Reflex) RulesOut(intent, text string) bool {
	_, fits := reading{Reflex: r, ctx: context.Background()}.fitting(intent, spoken.Tokenise(text))
	return !fits
}

// fitting finds the command of an intent that a sentence may be a paraphrase of.
func (r reading) fitting(intent string, s spoken.Sentence) (d compiled, fits bool) {
	i := slices.IndexFunc(r.commands, func(d compiled) bool {
		holds := func(p pattern) bool { return p == nil || p.within(r.ctx, s) }
		return d.Intent == intent && d.If == "" && holds(d.needs) && holds(d.about)
	})
	if i < 0 || traitsOf(intent).Exact {
		return d, false
	}
	d = r.commands[i]
	return d, !d.unless.within(r.ctx, s) && !d.never.within(r.ctx, s) && r.isOrder(intent, s)
}

// isOrder turns down a sentence that forbids the thing, or only asks about it.
func (r reading) isOrder(intent string, s spoken.Sentence) bool {
	opens := func(p pattern) bool { return inOrder([]pattern{r.lead, p}).opens(r.ctx, s) }
	switch traits := traitsOf(intent); {
	case opens(r.inquiring):
		return false
	case traits.Reads:
		return intent == Cancel || !opens(r.forbidding)
	case !traits.OpenEnded && r.wondering.within(r.ctx, s):
		return false
	}
	return !opens(r.asking) && !opens(r.forbidding)
}

var (
	clauseBreak = regexp.MustCompile(fmt.Sprintf(` %s `, wording.ClauseBreak))
	notABreak   = regexp.MustCompile(fmt.Sprintf(`\b%s\b`, wording.NotABreak))
)

// isOneThing reports whether no clause asks for something else than the whole. A reminder may be about anything.
func (r reading) isOneThing(intent, plain string) bool {
	clauses := clauseBreak.Split(notABreak.ReplaceAllString(plain, "_"), maxJoins)
	traits := traitsOf(intent)
	if len(clauses) == 1 || traits.OpenEnded || traits.Undivided {
		return true
	}
	return !slices.ContainsFunc(clauses, func(clause string) bool {
		if _, saysOnlyWhen := spoken.ParseWhen(clause, r.Now()); saysOnlyWhen {
			return false
		}
		guess := r.guess(clause)
		return guess.Sure && guess.Intent != intent && templateWords()[guess.Intent] != nil
	})
}
