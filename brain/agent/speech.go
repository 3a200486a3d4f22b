package agent

import (
	"regexp"
	"strings"
)

var sentenceEnd = regexp.MustCompile(`[.!?।]["')]*\s+|\n+`)

// sentences cuts text after each sentence. The last piece is what follows the last whole one.
func sentences(text string) (all []string) {
	from := 0
	for _, at := range sentenceEnd.FindAllStringIndex(text, -1) {
		all = append(all, text[from:at[1]])
		from = at[1]
	}
	return append(all, text[from:])
}

// speech says a reply's sentences as they arrive, and stops at the first that claims what was not done.
type speech struct {
	task *task
	said int
}

func (s *speech) feed(text string, whole bool) error {
	pieces := sentences(text)
	if !whole {
		pieces = pieces[:len(pieces)-1]
	}
	for ; s.said < len(pieces); s.said++ {
		sentence := strings.TrimSpace(pieces[s.said])
		if s.task.isFalse(sentence, nil) {
			if whole { // until then, the call that bears it out may still come
				return errFalseClaim
			}
			break
		}
		if sentence != "" {
			s.task.say(sentence)
		}
	}
	return nil
}

// isQuestion judges the model's own prose, of which nothing else is known.
func isQuestion(speech string) bool { return strings.HasSuffix(strings.TrimSpace(speech), "?") }
