package reflex

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/brain/reflex/classify"
	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

const (
	teachIntent = "command.add"
	maxPhrase   = 8 // words
	maxOffered  = 14
	maxSteps    = 8
)

var (
	lessonStart = regexp.MustCompile(fmt.Sprintf(`(?i)\b(?:%s|(%s)),? `, wording.Lesson.Opens, wording.Lesson.OpensForVerb))
	lessonVerb  = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\b`, wording.Lesson.Verb))
	lessonBreak = regexp.MustCompile(fmt.Sprintf(`(?i)(?:,? %s)?(?:[,.:]? %s)?[,.:]? `, wording.Lesson.Verb, wording.Lesson.Then))
	stepBreak   = regexp.MustCompile(spoken.Joiner.String() + `|[,.] `)
)

type lessonParams struct {
	Phrase string `json:"phrase" max:"100"`
	Does   string `json:"does,omitempty" max:"1000"`
	Call   string `json:"call,omitempty" max:"1000"` // in place of Does: a tool, and its parameters as JSON
}

// lesson understands "when I say X, do Y". The phrase ends at a comma, or else at the first word from which all is commands.
func (r reading) lesson(text string) (Command, bool) {
	at := lessonStart.FindStringSubmatchIndex(text)
	if at == nil {
		return Command{}, false
	}
	_, opens := r.lead.whole(r.ctx, spoken.Tokenise(text[:at[0]]))
	needsVerb := at[2] >= 0
	if !opens || (needsVerb && !lessonVerb.MatchString(text)) {
		return Command{}, false
	}
	text = text[at[1]:]
	breaks := lessonBreak.FindAllStringIndex(text, maxPhrase)
	if i := slices.IndexFunc(breaks, func(at []int) bool { return at[1]-at[0] > 1 }); i >= 0 {
		breaks = breaks[i : i+1]
	}
	exact := r
	exact.guess = func(string) classify.Guess { return classify.Guess{} }
	lessonAt := func(at []int) lessonParams {
		return lessonParams{Phrase: strings.Trim(text[:at[0]], `"'“”, `), Does: strings.TrimRight(text[at[1]:], ". \r\n")}
	}
	for _, read := range []reading{exact, r} { // a paraphrase could take in the phrase's last words
		for _, at := range breaks {
			lesson := lessonAt(at)
			if len(read.steps(lesson.Does, maxSteps)) > 0 {
				return ability.Calling(teachIntent, "add_command", lesson), true
			}
			if step, _ := read.command(lesson.Does, 1); step.Answer != nil {
				return completing(lesson.Phrase, step), true
			}
		}
	}
	return ability.Asking(teachIntent, replies.Say("lesson.unknown"), nil), true
}

// completing asks a step's own question, since a saved command can ask none.
func completing(phrase string, step Command) Command {
	if len(step.Calls) > 0 {
		return saving(phrase, step.Calls[0])
	}
	return ability.Asking(teachIntent, step.Reply, func(text string) (Command, bool) {
		answered, fills := step.Answer(text)
		if !fills || len(answered.Calls) > 1 {
			return Command{}, false
		}
		return completing(phrase, answered), true
	})
}

// saving is the command that gives a call a phrase.
func saving(phrase string, call act.Call) Command {
	params := cmp.Or(string(call.Params), "{}")
	c := ability.Calling(teachIntent, "add_command", lessonParams{Phrase: phrase, Call: call.Tool + " " + params})
	c.Words = phrase
	return c
}

// Offer is what follows a request that the model has served with one call, if the same words would always mean that call.
// After a yes, they do it at once.
func (r *Reflex) Offer(request string, call act.Call) (Command, bool) {
	tokens := spoken.Tokenise(r.Plain(request)).Tokens
	phrase := spoken.Joined(tokens)
	isOfNow := wording.PointsBack.In(tokens) || anyDate.Match(call.Params)
	if len(tokens) == 0 || len(tokens) > maxOffered || len(phrase) > 100 || len(call.Params) > 900 || isOfNow {
		return Command{}, false
	}
	follow := func(s ability.Sequel) (Command, bool) { return saving(phrase, call), s.Kind == ability.Learn }
	return Command{Intent: teachIntent, Words: phrase, Follow: follow}, true
}

var anyDate = regexp.MustCompile(`\d{4}-\d\d-\d\d`)

// steps reads a list of commands, parted by commas or "and". It is empty unless each is understood and needs no more.
func (r reading) steps(text string, most int) []act.Call {
	whole, _ := r.template(spoken.Tokenise(text))
	if len(whole.Calls) > 1 {
		return whole.Calls
	}
	for _, at := range stepBreak.FindAllStringIndex(text, min(2, most-1)) {
		if first, _ := r.command(text[:at[0]], 1); len(first.Calls) > 0 {
			if rest := r.steps(text[at[1]:], most-1); len(rest) > 0 {
				return slices.Concat(first.Calls, rest)
			}
		}
	}
	whole, _ = r.command(text, 1)
	return whole.Calls
}
