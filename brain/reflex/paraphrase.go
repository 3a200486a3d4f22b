package reflex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// longestParaphrase is in words. Nobody gives an everyday command in more.
const longestParaphrase = 40

// paraphrase asks the classifier, and then checks what a bag of words cannot see.
func (r reading) paraphrase(s spoken.Sentence) (Command, bool) {
	plain := r.Plain(s.Text)
	if plain == "" || len(s.Tokens) > longestParaphrase {
		return Command{}, false
	}
	guess := r.guess(plain)
	i := slices.IndexFunc(r.commands, func(d compiled) bool { return d.Intent == guess.Intent })
	if !guess.Sure || i < 0 || traitsOf(guess.Intent).Exact {
		return Command{}, false
	}
	d := r.commands[i]
	if !strings.Contains(plain, " ") && !slices.Contains(wordsOf(d.Intent), plain) { // of a lone word, any guess is wild
		return Command{}, false
	}
	fits := !d.unless.within(r.ctx, s) && (d.needs == nil || d.needs.within(r.ctx, s))
	if !fits || !r.isOrder(d.Intent, s) || !r.isOneThing(d.Intent, plain) {
		return Command{}, false
	}
	if fill := ability.FillerOf(d.Intent); fill != nil {
		return fill(s, r.Now)
	}
	return d.command(nil), true
}

// isOrder turns down a sentence that forbids the thing, or only asks about it.
func (r reading) isOrder(intent string, s spoken.Sentence) bool {
	opens := func(p pattern) bool { return inOrder([]pattern{r.lead, p}).opens(r.ctx, s) }
	if opens(r.inquiring) {
		return false
	}
	if traitsOf(intent).Reads {
		return intent == Cancel || !opens(r.forbidding)
	}
	forbidden := !traitsOf(intent).OpenEnded && wording.Forbids.In(s.Tokens[min(1, len(s.Tokens)):])
	return !opens(r.asking) && !opens(r.forbidding) && !forbidden
}

var (
	clauseBreak = regexp.MustCompile(fmt.Sprintf(` %s `, wording.ClauseBreak))
	notABreak   = regexp.MustCompile(fmt.Sprintf(`\b%s\b`, wording.NotABreak))
)

// isOneThing reports whether every clause is about the same thing as the whole. A reminder may be about anything.
func (r reading) isOneThing(intent, plain string) bool {
	thing, _, _ := strings.Cut(intent, ".")
	clauses := clauseBreak.Split(notABreak.ReplaceAllString(plain, "_"), maxJoins)
	traits := traitsOf(intent)
	if len(clauses) == 1 || traits.OpenEnded || traits.Undivided {
		return true
	}
	for _, clause := range clauses {
		other, _, _ := strings.Cut(r.guess(clause).Intent, ".")
		if other != thing && !r.saysOnlyWhen(clause) {
			return false
		}
	}
	return true
}

// saysOnlyWhen reports whether a clause is the first or second half of a time: "9 am and 6 pm", "an hour and 10 minutes".
func (r reading) saysOnlyWhen(clause string) bool {
	tokens := spoken.Tokenise(clause).Tokens
	_, used := spoken.FindWhen(tokens, r.Now())
	_, isLength := spoken.ParseDuration(tokens)
	return isLength || slices.Contains(wording.EndsALength.Items, clause) || !slices.Contains(used, false)
}
