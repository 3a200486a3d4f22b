package agent

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/brain/meaning"
	"jarvis/internal/base/event"
	"jarvis/internal/base/spoken"
)

const (
	// moreTools is no tool, but the way to ask for all of them where a call is required. Elsewhere the way is an empty
	// reply, since a small model would call this one in the middle of plain talk.
	moreTools = "more_tools"
	// chat stands for a tool among the example requests, for those that need no tool.
	chat = "chat"

	// A tool is likely if it scores at least leastScore, and no more than spread below the best.
	leastScore, spread, mostLikely = 0.15, 0.06, 3
	// Unless a tool beats chat by this much, the model chooses between a call and plain talk.
	doubt = 0.07
)

// offer is the tools that the schema lets the model call. Narrowing it costs no tokens, and keeps a small model from
// clicking at made-up places when it is asked for a joke.
type offer struct {
	all      bool
	tools    []string
	near     []string // less likely, but fit to follow another tool
	required bool     // there must be a call
	clauses  int
}

func (o offer) has(tool string) bool { return o.all || slices.Contains(o.tools, tool) }

// most is how many calls one step may hold.
func (o offer) most() int {
	if o.all {
		return 5
	}
	return min(len(o.tools), max(1, o.clauses))
}

// after gives the tools that follow from a step's results.
func (o offer) after(s step, tools toolbox) offer {
	o.required, o.tools = false, slices.Clone(o.tools)
	for _, c := range s.Calls {
		then := slices.Clone(tools.traits(c).Then)
		switch {
		case c.Status != event.OK && c.remedy != "":
			o.tools, o.required = []string{c.remedy, c.Tool}, !o.all
			return o
		case c.Status != event.OK:
			o.near = slices.Concat(o.near, then, []string{c.Tool}) // repairing it may take several steps
		case !c.more:
			// A small model calls whatever is on offer instead of answering, so what has served goes.
			o.tools = slices.DeleteFunc(o.tools, func(tool string) bool { return tool == c.Tool || o.clauses < 2 })
		}
		if tools.traits(c).Leads {
			o.near = slices.Concat(o.near, then)
		}
		o.tools = append(o.tools, slices.DeleteFunc(then, func(tool string) bool { return !slices.Contains(o.near, tool) })...)
	}
	return o
}

// offer chooses the likely tools for a request and for each of its clauses. A call is required if a tool is nearer than
// chat is. Earlier is the request that these words may be completing. Without MiniLM, every tool is on offer.
func (x *index) offer(ctx context.Context, embed meaning.Embed, tools []act.Tool, text, earlier string) offer {
	var o offer
	parts := []string{text}
	if clauses := spoken.Joiner.Split(text, 4); len(clauses) > 1 {
		parts = append(parts, clauses...)
	}
	if earlier != "" {
		parts = append(parts, earlier+" "+text)
	}
	for i, part := range parts {
		ranks, err := x.rank(ctx, embed, tools, part)
		if err != nil {
			return offer{all: true}
		}
		isClause := i > 0 && (earlier == "" || i < len(parts)-1)
		at := slices.IndexFunc(ranks, func(r scored) bool { return r.tool == chat })
		talk := ranks[at].score
		ranks = slices.Delete(ranks, at, at+1)
		if len(ranks) == 0 || ranks[0].score < max(leastScore, talk) || (isClause && len(o.tools) == 0) {
			continue
		}
		o.required = o.required || (i == 0 && ranks[0].score > talk+doubt)
		if isClause {
			o.clauses++
		}
		for _, r := range ranks {
			if r.score >= leastScore/2 {
				o.near = append(o.near, r.tool)
			}
		}
		for _, r := range ranks[:min(len(ranks), mostLikely)] {
			if r.score >= ranks[0].score-spread && !o.has(r.tool) {
				o.tools = append(o.tools, r.tool)
			}
		}
	}
	return o
}
