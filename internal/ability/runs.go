package ability

import (
	"slices"
	"strings"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// Run is a stretch of a request's words, as they were said.
type Run struct {
	Text     string
	From, To int
}

// TakeRuns takes each stretch of words that is left, less those at its ends that only frame the request. It is for a slot that
// may hold any words, where what is idle cannot be learnt: to the classifier, "milk" means nothing in "add milk to my list".
func (r *Request) TakeRuns(framing slot.Words) (runs []Run) {
	frames := func(i int) bool {
		w := r.Words[i]
		if r.Odds == 1 && w.Role == Text {
			return false
		}
		return framing.Has(r.Tokens[i].Word) || (w.Frames && (w.Role != Text || !slot.FitsAName(r.Tokens[i])))
	}
	for start := 0; start < len(r.Words); start++ {
		end := start
		for end < len(r.Words) && !r.Words[end].Taken && (r.Odds < 1 || !r.Words[end].Frames) {
			end++
		}
		from, to := start, end
		for from < to && frames(from) {
			from++
		}
		for from < to && frames(to-1) {
			to--
		}
		if r.Take(start, end); from < to {
			runs = append(runs, Run{Text: strings.Trim(r.Between(from, to), `.,?!:;।"'“” `), From: from, To: to})
		}
		start = end
	}
	return runs
}

// Joined gives the texts of some runs as one.
func Joined(runs []Run) string {
	var texts []string
	for _, run := range runs {
		texts = append(texts, run.Text)
	}
	return strings.Join(texts, " ")
}

// IsHedged reports whether any of the runs holds a "not", an "if" or the like.
func (r *Request) IsHedged(runs []Run) bool {
	timed := spoken.MarkTimes(r.Tokens, r.Now())
	return slices.ContainsFunc(runs, func(run Run) bool {
		for i := run.From; i < run.To; i++ {
			if t := r.Tokens[i]; r.Words[i].Weighty && !timed[i] && !slot.IsCount(t) && t.Word[0] > '9' {
				return true
			}
		}
		return false
	})
}

// AskingFor is a command that lacks a text, for which any answer but a question or a no will do.
func AskingFor(intent string, question lang.Phrase, with func(text string) Command) Command {
	c := Asking(intent, question, func(text string) (Command, bool) {
		_, isYesOrNo := slot.YesOrNo(text)
		return with(strings.TrimRight(text, ".! ")), !isYesOrNo && !strings.HasSuffix(strings.TrimSpace(text), "?")
	})
	c.Yields = true
	return c
}
