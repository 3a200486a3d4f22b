package agent

import (
	"cmp"
	"context"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"jarvis/act"
	"jarvis/brain/meaning"
	"jarvis/internal/event"
)

const (
	// moreTools is no tool, but the model's way to ask for all of them.
	moreTools = "more_tools"
	// chat is the entry of the hints for requests that need no tool.
	chat = "chat"

	// A tool is likely if it scores at least leastScore, and no more than spread below the best.
	leastScore, spread, mostLikely = 0.3, 0.05, 3
)

// hint is what the agent knows of a built-in tool beyond its schema.
type hint struct {
	Asks    string // requests that it serves, parted by "|"
	Then    string // the tools that tend to follow it
	Doing   string // said while it runs in a long task
	Reads   bool   // its result is an answer, which the model must see before it speaks
	Repeats bool   // calling it again and again makes sense
	Explain bool   // its name is not enough, so the prefix has its description
}

//go:embed hints.toml
var hintsFile []byte

var hints = func() (all map[string]hint) {
	if err := toml.Unmarshal(hintsFile, &all); err != nil {
		panic(err)
	}
	return all
}()

func reads(c act.Call) bool {
	return hints[c.Tool].Reads || (c.Tool == "volume" && strings.Contains(string(c.Params), `"get"`))
}

// offer is the tools that the schema lets the model call. Narrowing it costs no tokens, and keeps a small model from
// clicking at made-up places when it is asked for a joke.
type offer struct {
	all      bool
	tools    []string
	required bool // there must be a call
	clauses  int
}

func (o offer) has(tool string) bool { return o.all || slices.Contains(o.tools, tool) }

// most is how many calls one step may hold.
func (o offer) most() int {
	if o.all {
		return 5
	}
	return max(1, o.clauses)
}

// after adds the tools that follow from a step's results.
func (o offer) after(s step) offer {
	o.required, o.tools = false, slices.Clone(o.tools)
	for _, c := range s.Calls {
		if o.tools = append(o.tools, strings.Fields(hints[c.Tool].Then)...); c.Status != event.OK && strings.Contains(c.Result, "install_python_library") {
			o.tools, o.required = []string{"install_python_library"}, !o.all
			o.tools = append(o.tools, c.Tool)
		}
	}
	return o
}

// index holds the meaning of each tool's requests.
type index struct {
	mu      sync.Mutex
	vectors map[string][][]float32
}

type scored struct {
	tool  string
	score float32
}

// rank scores each tool, and chat, by the mean likeness of its nearest few requests.
func (x *index) rank(ctx context.Context, embed meaning.Embed, tools []act.Tool, text string) ([]scored, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	query, err := embed(ctx, text)
	if err != nil {
		return nil, err
	}
	if x.vectors == nil {
		x.vectors = map[string][][]float32{}
	}
	var ranks []scored
	for _, tool := range append(slices.Clone(tools), act.Tool{Name: chat}) {
		vectors := x.vectors[tool.Name]
		if vectors == nil {
			for request := range strings.SplitSeq(cmp.Or(hints[tool.Name].Asks, strings.ReplaceAll(tool.Name, "_", " ")+"|"+tool.Description), "|") {
				vector, err := embed(ctx, request)
				if err != nil {
					return nil, err
				}
				vectors = append(vectors, vector)
			}
			x.vectors[tool.Name] = vectors
		}
		var near []float32
		for _, vector := range vectors {
			near = append(near, meaning.Likeness(query, vector))
		}
		slices.Sort(near)
		slices.Reverse(near)
		ranks = append(ranks, scored{tool.Name, 0.6*near[0] + 0.25*near[1] + 0.15*near[min(2, len(near)-1)]})
	}
	slices.SortStableFunc(ranks, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return ranks, nil
}

var clauseBreak = regexp.MustCompile(`(?i),? (?:and then|and|then|aur phir|aur|phir) `)

// offer chooses the likely tools for a request and for each of its clauses. A call is required if a tool is nearer than
// chat is. Earlier is the request that these words may be completing. Without MiniLM, every tool is on offer.
func (x *index) offer(ctx context.Context, embed meaning.Embed, tools []act.Tool, text, earlier string) offer {
	var o offer
	parts := []string{text}
	if clauses := clauseBreak.Split(text, 4); len(clauses) > 1 {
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
		if ranks[0].tool == chat || ranks[0].score < leastScore || (isClause && !o.required) {
			continue
		}
		if o.required = o.required || i == 0; isClause {
			o.clauses++
		}
		for _, r := range ranks[:min(len(ranks), mostLikely)] {
			if r.tool != chat && r.score >= ranks[0].score-spread && !o.has(r.tool) {
				o.tools = append(o.tools, r.tool)
			}
		}
	}
	return o
}
