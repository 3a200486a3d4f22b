package reflex

import (
	"regexp"
	"slices"
	"strings"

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
	i := slices.IndexFunc(r.definitions, func(d definition) bool { return d.Intent == guess.Intent })
	if !guess.Sure || i < 0 {
		return Command{}, false
	}
	d := r.definitions[i]
	if d.unless.within(s) || (d.needs != nil && !d.needs.within(s)) || !r.isOrder(d.Intent, s) || !r.isOneThing(d.Intent, plain) {
		return Command{}, false
	}
	if fill := fillers[d.Intent]; fill != nil {
		return fill(r.Reflex, s)
	}
	return d.command(nil), true
}

// readOnly matches the intents that change nothing, and so may be put as questions.
var readOnly = regexp.MustCompile(`^(time|date|calculate|repeat|cancel)$|\.(get|list|query|read)$`)

// isOrder turns down a sentence that forbids the thing, or only asks about it.
func (r reading) isOrder(intent string, s spoken.Sentence) bool {
	opens := func(p pattern) bool {
		return inOrder([]pattern{r.lead, p})(&match{Sentence: s}, 0, func(int) bool { return true })
	}
	if opens(r.inquiring) {
		return false
	}
	if readOnly.MatchString(intent) {
		return intent == Cancel || !opens(r.forbidding)
	}
	return !opens(r.asking) && !opens(r.forbidding) && (intent == setReminder || !hindiNegation.In(s.Tokens[min(1, len(s.Tokens)):]))
}

var (
	hindiNegation = spoken.Words("mat")
	clauseBreak   = regexp.MustCompile(` (?:and then|and|then|aur|but|if|unless|after that|also|agar|lekin) `)
	// notABreak are those words where they join nothing: "if you would", or "aur" for "more".
	notABreak = regexp.MustCompile(`\b(?:(?:ek|baar|bar|me|mein|thoda|thodi|koi) aur|if you (?:would|could|can|please)|(?:me|see|check|know) if|go (?:ahead|now) and)\b`)
)

// isOneThing reports whether every clause is about the same thing as the whole. A reminder may be about anything.
func (r reading) isOneThing(intent, plain string) bool {
	thing, _, _ := strings.Cut(intent, ".")
	clauses := clauseBreak.Split(notABreak.ReplaceAllString(plain, "_"), maxJoins)
	if len(clauses) == 1 || intent == setReminder || intent == calculate {
		return true
	}
	for _, clause := range clauses {
		if other, _, _ := strings.Cut(r.guess(clause).Intent, "."); other != thing && !r.saysOnlyWhen(clause) {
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
	return isLength || clause == "a half" || !slices.Contains(used, false)
}
