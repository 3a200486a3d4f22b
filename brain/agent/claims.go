package agent

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// The keys are explained in the English claims.toml.
var claiming = lang.Merge[struct {
	Before, After, Negation, Mended lang.Pattern
	AllDone                         lang.Pattern `toml:"all_done"`
	Verbs                           struct{ Opens, Closes, Operates, Saves, Removes, Sets, Runs, Installs, Sends lang.Pattern }
}]("claims")

// claims are the ways in which a reply says that each deed was done.
var claims = map[act.Deeds]*regexp.Regexp{
	act.Opens:    claimOf(claiming.Verbs.Opens),
	act.Closes:   claimOf(claiming.Verbs.Closes),
	act.Operates: claimOf(claiming.Verbs.Operates),
	act.Saves:    claimOf(claiming.Verbs.Saves),
	act.Removes:  claimOf(claiming.Verbs.Removes),
	act.Sets:     claimOf(claiming.Verbs.Sets),
	act.Runs:     claimOf(claiming.Verbs.Runs),
	act.Installs: claimOf(claiming.Verbs.Installs),
	act.Sends:    claimOf(claiming.Verbs.Sends),
}

// claimOf matches "I've opened", "I'll open", "it has been opened" and "khol diya".
func claimOf(verbs lang.Pattern) *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`(?i)%s%s\b|\b%s%s\b`, claiming.Before, verbs, verbs, claiming.After))
}

var (
	// opener is a sentence that starts with what was done: "Opened it." The plain verb would be an instruction.
	opener = regexp.MustCompile(`(?i)^(?:(?:ok(?:ay)?|sure|alright|done)\W+)?(?:successfully )?(\w+(?:ed|ing)|sent|wrote) (?:\S+ ?){1,5}$`)
	// underWay is a claim, where "I'm called Jarvis" and "I'm open to that" are not.
	underWay = regexp.MustCompile(`(?i)\bI(?:['’]m| am)(?: now| just)? (\w+ing)\b`)
	allDone  = regexp.MustCompile(fmt.Sprintf(`(?i)^\W*%s\W*$`, claiming.AllDone))
	negation = regexp.MustCompile(fmt.Sprintf(`(?i)%s|\?\W*$`, claiming.Negation))
	mended   = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\b`, claiming.Mended))
)

// isFalse reports whether speech claims something that no tool has done, in this turn or among the pending calls.
// In a turn that only asks for words, nothing is a claim.
func (t *task) isFalse(speech string, pending []call) bool {
	done, anySucceeded := t.deeds(pending)
	return slices.ContainsFunc(sentences(speech+" "), func(sentence string) bool {
		sentence = strings.TrimSpace(sentence)
		isUntried := mended.MatchString(sentence) && t.isMending() && !t.runsClean()
		isUndone := claimed(sentence)&^done != 0 || (allDone.MatchString(sentence) && (t.lastFailure() != nil || !anySucceeded))
		return !negation.MatchString(sentence) && (isUntried || (isUndone && t.isOrder(t.ctx)))
	})
}

func claimed(sentence string) (deeds act.Deeds) {
	sentence = underWay.ReplaceAllString(sentence, "I $1")
	if found := opener.FindStringSubmatch(sentence); found != nil {
		sentence = "I " + found[1]
	}
	for deed, claim := range claims {
		if claim.MatchString(sentence) {
			deeds |= deed
		}
	}
	return deeds
}

// deeds gives what the calls that succeeded can have done. Earlier turns count if the user asks about them.
func (t *task) deeds(pending []call) (done act.Deeds, anySucceeded bool) {
	calls := slices.Clone(pending)
	steps := slices.Clone(t.current.Steps)
	if aboutPast.MatchString(t.words) {
		for _, r := range t.history {
			steps = append(steps, r.Steps...)
		}
	}
	for _, s := range steps {
		calls = append(calls, s.Calls...)
	}
	for _, c := range calls {
		switch {
		case c.Status != event.OK:
			continue
		case isDescribed(c.Tool):
			done |= t.tools.traits(c).Does
		default:
			done = act.Anything
		}
		anySucceeded = true
	}
	return done, anySucceeded
}

// lastFailure is the failure of the latest step in brief, or nil.
func (t *task) lastFailure() lang.Phrase {
	if len(t.current.Steps) == 0 {
		return nil
	}
	for _, c := range t.current.Steps[len(t.current.Steps)-1].Calls {
		if c.Status != event.OK {
			return lang.Sentence(lang.Shaped(cmp.Or[lang.Phrase](c.reply, lang.Text(c.Result)), firstLine))
		}
	}
	return nil
}

func firstLine(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	return act.Shorten(first, 200)
}
