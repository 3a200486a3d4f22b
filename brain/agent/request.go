package agent

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// The keys are explained in the English requests.toml.
var asking = lang.Merge[struct {
	Polite, Order, Question, Mend lang.Pattern
	LastVerb                      lang.Pattern `toml:"last_verb"`
	Asks                          lang.Pattern
	ForWords                      lang.Pattern `toml:"for_words"`
	IntoAThing                    lang.Pattern `toml:"into_a_thing"`
	PointsBack                    lang.Pattern `toml:"points_back"`
	InAFile                       lang.Pattern `toml:"in_a_file"`
	Little                        lang.Pattern
	AboutPast                     lang.Pattern `toml:"about_past"`
}]("requests")

func opening(p lang.Pattern) *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`(?i)^\W*(?:%s\W+)*%s\b`, asking.Polite, p))
}

var (
	opensAnOrder   = opening(asking.Order)
	opensAQuestion = opening(asking.Question)
	aboutPast      = opening(asking.AboutPast)
	endsAnOrder    = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\W*$`, asking.LastVerb))
	holdsAQuestion = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\b`, asking.Asks))
	forWords       = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\b`, asking.ForWords))
	intoAThing     = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\b`, asking.IntoAThing))
	pointsBack     = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\b`, asking.PointsBack))
	little         = regexp.MustCompile(fmt.Sprintf(`(?i)^%s$`, asking.Little))
	inAFile        = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\b`, asking.InAFile))
	forAMend       = regexp.MustCompile(fmt.Sprintf(`(?i)\b%s\b`, asking.Mend))
	severalFiles   = regexp.MustCompile(`\S+\.\w{1,4}((,| and|, and| aur) \S+\.\w{1,4}\b)+`)
	betweenFiles   = regexp.MustCompile(`,? (and|aur) |, `)
)

// wantsWords reports whether a request is for an answer, a story or the like, and not for a deed.
func wantsWords(request string) bool {
	return forWords.MatchString(request) && !intoAThing.MatchString(request)
}

// isOrder reports whether the turn is one in which something is to be done. Only then can a reply falsely say that it was.
func (t *task) isOrder(ctx context.Context) bool {
	changes := func(c call) bool { return !t.tools.reads(c) || t.tools.traits(c).Does != 0 }
	if slices.ContainsFunc(t.current.Steps, func(s step) bool { return slices.ContainsFunc(s.Calls, changes) }) {
		return true
	}
	if t.order == nil {
		t.order = new(aboutPast.MatchString(t.words) || slices.ContainsFunc(clauses(t.words), func(c string) bool { return t.orders(ctx, c) }))
	}
	return *t.order
}

func (t *task) orders(ctx context.Context, clause string) bool {
	switch {
	case wantsWords(clause):
		return false
	case opensAnOrder.MatchString(clause) || endsAnOrder.MatchString(clause):
		return true
	case opensAQuestion.MatchString(clause) || holdsAQuestion.MatchString(clause):
		return false
	}
	o := t.agent.index.offer(ctx, t.agent.Embed, t.tools, clause)
	return o.all || slices.ContainsFunc(o.tools, func(tool string) bool { return t.tools.named(tool).Traits.Does != 0 })
}

const mostClauses = 5

// clauses cuts a request where one thing to be done ends and the next begins.
func clauses(request string) (parts []string) {
	from := 0
	for _, at := range spoken.Joiner.FindAllStringIndex(request, mostClauses) {
		before, after := request[from:at[0]], request[at[1]:]
		begins := opensAnOrder.MatchString(after) || opensAQuestion.MatchString(after) || endsAnOrder.MatchString(before)
		if begins && strings.Count(request[:at[0]], `"`)%2 == 0 {
			parts, from = append(parts, before), at[1]
		}
	}
	return append(parts, request[from:])
}

// parts are the request's clauses, and of one that names several files, a copy for each. Only a small model needs them.
func (t *task) parts() (parts []string) {
	if !t.small {
		return []string{t.words}
	}
	for _, clause := range clauses(t.words) {
		at := severalFiles.FindStringIndex(clause)
		if at == nil || !opensAnOrder.MatchString(clause) {
			parts = append(parts, clause)
			continue
		}
		for _, file := range betweenFiles.Split(clause[at[0]:at[1]], mostClauses) {
			parts = append(parts, clause[:at[0]]+file+clause[at[1]:])
		}
	}
	return parts
}
