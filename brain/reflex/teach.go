package reflex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

const (
	teachIntent = "command.add"
	maxPhrase   = 8 // words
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
	Does   string `json:"does" max:"1000"`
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
		breaks = breaks[i:]
	}
	for _, at := range breaks {
		lesson := lessonParams{Phrase: strings.Trim(text[:at[0]], `"'“”, `), Does: strings.TrimRight(text[at[1]:], ". \r\n")}
		if len(r.steps(lesson.Does, maxSteps)) > 0 {
			return ability.Calling(teachIntent, "add_command", lesson), true
		}
	}
	return ability.Asking(teachIntent, replies.Say("lesson.unknown"), nil), true
}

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
