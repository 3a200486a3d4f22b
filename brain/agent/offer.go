package agent

import (
	"context"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/brain/meaning"
)

const (
	// chat stands for a tool among the example requests, for those that need no tool. A small model picks it as it would one.
	chat = "chat"

	// A tool is likely if it scores at least leastScore, and no more than spread below the best.
	leastScore, spread, mostLikely = 0.15, 0.03, 3
	// Unless a tool beats chat by this much, the model chooses between a call and plain talk.
	doubt = 0.07
)

// offer is the tools that the model may call. Narrowing it costs no tokens, and keeps a small model from clicking at
// made-up places when it is asked for a joke.
type offer struct {
	all      bool
	tools    []string
	required bool              // there must be a call
	request  string            // from which the parameters are to come; empty if they may come from anywhere
	settled  map[string]string // for a tool, the one of its uses that the request is nearest to, as "action=next"
}

func (o offer) has(tool string) bool { return o.all || slices.Contains(o.tools, tool) }

// isTalk reports whether no tool is on offer.
func (o offer) isTalk() bool { return !o.all && len(o.tools) == 0 }

// offer chooses the likely tools for a request. A call is required if a tool is clearly nearer than chat is.
// Without MiniLM, every tool is on offer.
func (x *index) offer(ctx context.Context, embed meaning.Embed, tools []act.Tool, text string) (o offer) {
	if embed == nil {
		return offer{all: true}
	}
	ranks, err := x.rank(ctx, embed, tools, text)
	if err != nil {
		return offer{all: true}
	}
	at := slices.IndexFunc(ranks, func(r scored) bool { return r.tool == chat })
	talk := ranks[at].score
	ranks = slices.Delete(ranks, at, at+1)
	if len(ranks) > 0 && isItsVerb(text, ranks[0].tool) { // what follows "type" may look like any talk
		talk = 0
	}
	if len(ranks) == 0 || ranks[0].score < max(leastScore, talk) {
		return o
	}
	o.required, o.request, o.settled = ranks[0].score > talk+doubt, text, map[string]string{}
	for i, r := range ranks {
		if i < mostLikely && r.score >= ranks[0].score-spread {
			o.tools, o.settled[r.tool] = append(o.tools, r.tool), r.use
		}
	}
	return o
}

// isItsVerb reports whether a request is an order that begins as a tool's name does.
func isItsVerb(request, tool string) bool {
	verb, _, _ := strings.Cut(tool, "_")
	return verb != "get" && strings.HasSuffix(strings.ToLower(opensAnOrder.FindString(request)), verb)
}
