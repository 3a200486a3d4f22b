package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"jarvis/brain/reflex"
	"jarvis/brain/reflex/classify"
	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

const (
	// allowedWrong is the share of actions that the threshold lets through wrongly. It leaves room below 2%, since
	// the word lists were written with those rows in view.
	allowedWrong = 0.012
	// Below this a guess is never acted on, however few mistakes the rows show.
	leastThreshold = 0.8
)

var anyDay = time.Unix(0, 0)

// outcome is what the reflex did with a row.
type outcome struct {
	row
	command    reflex.Command
	confidence float32 // in its intent; 1 for a template
	guess      classify.Guess
	left       string // the words that it could not account for
	hasTool    bool   // the row's own intent is one that the reflex has
	slotFault  string // which labelled slot the command has not used whole
}

// crossValidate tries each tuning fold with a model that has seen none of it.
func (t *trainer) crossValidate() []outcome {
	var outcomes [folds][]outcome
	var all sync.WaitGroup
	for fold := range folds {
		if fold != testFold {
			all.Go(func() { outcomes[fold] = t.try(t.fit(testFold, fold), fold) })
		}
	}
	all.Wait()
	return slices.Concat(outcomes[:]...)
}

func (t *trainer) try(m *classify.Model, fold int) []outcome {
	return t.tryAs(m, fold, func(text string) string { return text })
}

// tryAsHeard writes the rows as Parakeet would: numbers in words, a capital and a full stop.
func (t *trainer) tryAsHeard(m *classify.Model, fold int) []outcome {
	clock := regexp.MustCompile(`\b(\d\d?)[:.](\d\d)\b`)
	return t.tryAs(m, fold, func(text string) string {
		text = strings.ReplaceAll(strings.ReplaceAll(clock.ReplaceAllString(text, "$1 $2"), " 00", ""), " 0", " oh ")
		text = strings.ToLower(strings.TrimRight(spoken.InWords(text), ".?! "))
		return strings.ToUpper(text[:min(1, len(text))]) + text[min(1, len(text)):] + "."
	})
}

func (t *trainer) tryAs(m *classify.Model, fold int, write func(string) string) (outcomes []outcome) {
	commands := *t.commands
	m.Threshold, commands.Model = leastThreshold, m
	known := commands.Examples()
	for _, r := range t.rows {
		if r.fold != fold || !r.scored {
			continue
		}
		text := write(r.Text)
		odds := map[string]float32{}
		o := outcome{row: r, hasTool: len(r.right) > 0 && known[r.right[0]] != nil}
		commands.Observe = func(intent string, request *ability.Request) {
			o.left, odds[intent] = spoken.Joined(request.Unaccounted()), request.Odds
		}
		o.command, _ = commands.MatchBy(text, func(plain string) classify.Guess {
			guess := m.Guess(t.vectors.features(plain))
			if plain == commands.Plain(text) {
				o.guess = guess
			}
			return guess
		})
		o.confidence = cmp.Or(odds[o.command.Intent], 1)
		o.slotFault = r.slotFault(o.command, commands.Now())
		outcomes = append(outcomes, o)
	}
	return outcomes
}

type verdict string

const passed, missed, right, tolerated, wrong verdict = "passed", "missed", "right", "tolerated", "wrong"

// saidOutright are the words by which a request of any label asks for an intent.
var saidOutright = map[string]*regexp.Regexp{
	"web.search": regexp.MustCompile(`\b(search|look up)\b|^(please )?google\b`),
	"app.open":   regexp.MustCompile(`^(please |can you )?(open|launch)( \w+){1,2}$`),
}

// judge agrees with the score.py that comes with the rows.
func (o outcome) judge(threshold float32) verdict {
	intent := o.command.Intent
	switch isPassed := intent == "" || o.confidence < threshold; {
	case isPassed && len(o.right) == 0:
		return passed
	case isPassed:
		return missed
	case slices.Contains(o.right, intent):
		return right
	case slices.Contains(o.tolerated, intent), saidOutright[intent] != nil && saidOutright[intent].MatchString(strings.ToLower(o.Text)):
		return tolerated
	}
	return wrong
}

type share struct{ n, of int }

func (s *share) count(among, counts bool) {
	if among {
		s.of++
	}
	if among && counts {
		s.n++
	}
}

func (s share) String() string {
	return fmt.Sprintf("%d of %d, %.1f%%", s.n, s.of, 100*float64(s.n)/float64(max(1, s.of)))
}

type figures struct{ english, hinglish, allEnglish, allHinglish, wrong, slurp, slots share }

func measure(outcomes []outcome, threshold float32) (f figures) {
	for _, o := range outcomes {
		v, isEnglish := o.judge(threshold), o.Lang == "en"
		f.english.count(isEnglish && o.hasTool, v == right)
		f.hinglish.count(!isEnglish && o.hasTool, v == right)
		f.allEnglish.count(isEnglish && len(o.right) > 0, v == right)
		f.allHinglish.count(!isEnglish && len(o.right) > 0, v == right)
		f.wrong.count(v != passed && v != missed, v == wrong)
		f.slurp.count(strings.HasPrefix(o.Source, "slurp/"), v == right)
		f.slots.count(v == right && len(o.command.Calls) > 0 && o.hasMeasuredSlots(), o.slotFault == "")
	}
	return f
}

// chooseThreshold finds the lowest at which few enough of the actions are wrong.
func chooseThreshold(outcomes []outcome) (threshold float32) {
	for threshold = leastThreshold; threshold < 0.95; threshold += 0.01 {
		if f := measure(outcomes, threshold); float64(f.wrong.n) <= allowedWrong*float64(f.wrong.of) {
			break
		}
	}
	return threshold
}

func summarise(report io.Writer, outcomes []outcome, threshold float32) {
	f := measure(outcomes, threshold)
	fmt.Fprintf(report, "caught, of those with a tool: English %v; Hinglish %v\n", f.english, f.hinglish)
	fmt.Fprintf(report, "caught, of all everyday intents: English %v; Hinglish %v\n", f.allEnglish, f.allHinglish)
	fmt.Fprintf(report, "wrong, of those acted on: %v\nslots used whole: %v\nSLURP with no model: %v\n", f.wrong, f.slots, f.slurp)
}

func listFaults(report io.Writer, outcomes []outcome, threshold float32) {
	slices.SortStableFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.label(), b.label()) })
	for _, o := range outcomes {
		switch v := o.judge(threshold); {
		case v == wrong || (v == tolerated && o.hasTool):
			fmt.Fprintf(report, "%s %s → %s %.2f: %s\n", v, o.label(), o.command.Intent, o.confidence, o.Text)
		case v == missed && o.hasTool:
			fmt.Fprintf(report, "%s %s (%s %.2f) [%s]: %s\n", v, o.label(), o.guess.Intent, o.guess.Probability, o.left, o.Text)
		case v == right && o.slotFault != "":
			fmt.Fprintf(report, "slot %s: %s → %s\n", o.slotFault, o.Text, o.command.Calls)
		}
	}
}
