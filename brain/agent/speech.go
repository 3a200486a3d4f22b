package agent

import (
	"regexp"
	"strings"
)

var (
	sentenceEnd = regexp.MustCompile(`[.!?।]["')]*\s+|\n+`)
	firstClause = regexp.MustCompile(`^(\S+ ){3,}?\S+[,;:] `)
)

// sentences cuts text after each sentence. The last piece is what follows the last whole one.
func sentences(text string) (all []string) {
	from := 0
	for _, at := range sentenceEnd.FindAllStringIndex(text, -1) {
		all = append(all, text[from:at[1]])
		from = at[1]
	}
	return append(all, text[from:])
}

// speech says an answer's sentences as they arrive, and stops at the first that claims what was not done.
type speech struct {
	task *task
	said string // the start of its spoken form
}

func (t *task) spokenForm(answer string, whole bool) string {
	return spokenForm(answer, whole, func(kind string) string {
		if t.settings.NoPage {
			return t.worded(replies.Say("left_out.no_page"))
		}
		return t.worded(replies.Say("left_out." + kind))
	})
}

func (s *speech) feed(answer string, whole bool) error {
	if at := s.task.tools.strayCall(answer); at >= 0 {
		answer = answer[:at]
	}
	rest, goesOn := strings.CutPrefix(s.task.spokenForm(answer, whole), s.said)
	if !goesOn { // but for a line break, all of it has been said
		return nil
	}
	pieces := sentences(rest)
	if last := len(pieces) - 1; !whole {
		pieces[last] = s.opening(pieces[last], last == 0)
	}
	for _, piece := range pieces {
		sentence := strings.TrimSpace(piece)
		if s.task.isFalse(sentence, nil) {
			if whole { // until then, the call that bears it out may still come
				return errFalseClaim
			}
			break
		}
		s.said += piece
		if sentence != "" && !s.task.saidInVain[sentence] {
			s.task.utter(sentence)
		}
	}
	return nil
}

// opening gives the part of an unfinished sentence that can be said already: the first clause of an answer.
func (s *speech) opening(unfinished string, isFirst bool) string {
	if !isFirst || s.said != "" {
		return ""
	}
	return firstClause.FindString(unfinished)
}

// abandon notes what has been said of an answer that is asked for again, so that it is not said twice.
func (s *speech) abandon() {
	for _, piece := range sentences(s.said) {
		s.task.saidInVain[strings.TrimSpace(piece)] = true
		s.task.saidInVain[strings.TrimSpace(firstClause.FindString(piece))] = true
	}
}

// isQuestion judges the model's own prose, of which nothing else is known.
func isQuestion(speech string) bool { return strings.HasSuffix(strings.TrimSpace(speech), "?") }
