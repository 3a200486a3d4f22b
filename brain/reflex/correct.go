package reflex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// correction is what stands between a slip and what was meant: ", no, make that ". Its second part counts with no comma too.
var correction = regexp.MustCompile(fmt.Sprintf(`(?i)(?:[,.;…—–-]+ ?%[1]s|[ ,]%[2]s)(?:[,.!]* (?:%[1]s|%[2]s))*[,.!]* `,
	wording.Correction.Marker, wording.Correction.Plain))

// mostCorrections bounds how often a speaker may think again in one sentence.
const mostCorrections = 3

// correctedCommand understands a sentence in which the speaker thinks again, and takes the last value.
func (r reading) correctedCommand(text string) (Command, bool) {
	at := correction.FindStringIndex(text)
	if at == nil {
		return Command{}, false
	}
	slip, _ := r.template(spoken.Tokenise(text[:at[0]]))
	meant, isCorrected := r.corrected(text)
	if traitsOf(slip.Intent).Verbatim {
		return Command{}, false
	}
	if isCorrected {
		command, understood := r.command(meant, maxCommands)
		return command, understood && !traitsOf(command.Intent).Verbatim
	}
	if slip.Follow != nil && traitsOf(slip.Intent).Reads { // "the weather in Paris, no, London"
		if command, follows := slip.Follow(ability.Sequel{Kind: ability.Instead, Text: text[at[1]:]}); follows {
			return command, true
		}
	}
	if slip.Intent == "" || isBare(text[at[0]:at[1]]) || traitsOf(slip.Intent).OpenEnded {
		return Command{}, false
	}
	return r.command(text[at[1]:], maxCommands) // "set a timer, no, an alarm for 6"
}

// corrected rewrites a text with each corrected number, time or day in place of the slip.
func (r reading) corrected(text string) (_ string, was bool) {
	for range mostCorrections {
		at := correction.FindStringIndex(text)
		if at == nil {
			break
		}
		head := spoken.Tokenise(text[:at[0]])
		meant, mended := replaceValue(head, spoken.Tokenise(text[at[1]:]))
		if !mended || (isBare(text[at[0]:at[1]]) && spoken.SortsOf(head.Tokens)[len(head.Tokens)-1] == spoken.NoSort) {
			break
		}
		text, was = meant, true
	}
	return text, was
}

// isBare reports whether a marker is one word with no pause around it, which counts only straight after a value: "room no 12".
func isBare(marker string) bool {
	return !strings.ContainsAny(strings.TrimSpace(marker), " ,.")
}

// replaceValue puts the value that the tail begins with in place of the head's last one of the same sort.
func replaceValue(head, tail spoken.Sentence) (string, bool) {
	sorts, old := spoken.SortsOf(tail.Tokens), spoken.SortsOf(head.Tokens)
	from := slices.IndexFunc(sorts, func(s spoken.Sort) bool { return s != spoken.Little })
	if from < 0 || sorts[from] == spoken.NoSort {
		return "", false
	}
	to := from
	for i := from; i < len(sorts) && sorts[i] != spoken.NoSort; i++ {
		if sorts[i] != spoken.Little {
			to = i + 1
		}
	}
	isReplaced := func(i int) bool { return old[i] != spoken.Little && slices.Contains(sorts[from:to], old[i]) }
	end := len(old)
	for end > 0 && !isReplaced(end-1) {
		end--
	}
	if end == 0 {
		return "", false
	}
	start := end - 1
	for i := start; i >= 0 && old[i] != spoken.NoSort; i-- {
		if isReplaced(i) {
			start = i
		}
	}
	value, rest := tail.Text[tail.Tokens[from].Start:tail.Tokens[to-1].End], tail.Text[tail.Tokens[to-1].End:]
	after := head.Text[head.Tokens[end-1].End:]
	if strings.TrimSpace(after) != "" && strings.HasPrefix(spoken.Plain(rest), spoken.Plain(after)) { // it was said again
		after = ""
	}
	return head.Text[:head.Tokens[start].Start] + value + after + rest, true
}
