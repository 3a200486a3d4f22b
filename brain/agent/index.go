package agent

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarvis/act"
	"jarvis/brain/meaning"
	"jarvis/internal/ability"
)

const (
	// wordWeight is how much shared words count beside shared meaning, which follows a request's topic more than its verb.
	wordWeight = 0.5
	ridge      = 0.1
)

// index tells which tool a request is for, by kernel ridge regression on their example requests: it is written as a
// weighted sum of those, and each tool scores the weights of its own.
// That needs no training, so MCP tools can join at any time.
type index struct {
	mu       sync.Mutex
	examples []example
	kernel   [][]float32
}

type example struct {
	tool   string
	use    string // as "action=next", if it is an example of only that
	vector []float32
	words  []string // sorted, with each pair of neighbours
}

type scored struct {
	tool  string
	use   string // the one that scores most
	score float32
}

var (
	wordPattern = regexp.MustCompile(`[\pL\pN]+`)
	// particulars say what a request is about, and would hide what it asks for.
	particulars = []struct {
		pattern *regexp.Regexp
		stands  string
	}{
		{regexp.MustCompile(`https?://\S+`), "this URL"},
		{regexp.MustCompile(`\S+\.(com|org|net|io|in|edu|gov|co\.uk)\b\S*`), "the website"},
		{regexp.MustCompile(`\S+\.py\b`), "the Python script"},
		{regexp.MustCompile(`\S+\.[a-z][a-z0-9]{1,3}\b`), "the file"},
	}
)

func describe(ctx context.Context, embed meaning.Embed, tool, text string) (example, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for _, p := range particulars {
		text = p.pattern.ReplaceAllString(text, p.stands)
	}
	words := wordPattern.FindAllString(text, 60)
	for i, previous := range slices.Concat([]string{"^"}, words)[:len(words)] {
		words = append(words, previous+" "+words[i])
	}
	slices.Sort(words)
	vector, err := embed(ctx, strings.TrimRight(text, ".?!"))
	return example{tool: tool, vector: vector, words: slices.Compact(words)}, err
}

func (e example) likeness(other example) float32 {
	var shared float64
	for a, b := e.words, other.words; len(a) > 0 && len(b) > 0; {
		order := strings.Compare(a[0], b[0])
		if order == 0 {
			shared++
		}
		a, b = a[min(1, 1-order):], b[min(1, 1+order):]
	}
	// The square favours near neighbours over the many that are only faintly alike.
	alike := meaning.Likeness(e.vector, other.vector)
	return alike/2 + alike*max(alike, 0) + wordWeight*float32(shared/math.Sqrt(float64(max(1, len(e.words)*len(other.words)))))
}

func (x *index) learn(ctx context.Context, embed meaning.Embed, tool act.Tool) error {
	var fresh []example
	requests := ability.Requests(tool.Name)
	if len(requests) == 0 {
		requests = []ability.Example{{Text: strings.ReplaceAll(tool.Name, "_", " ")}, {Text: tool.Description}}
	}
	for _, request := range requests {
		e, err := describe(ctx, embed, tool.Name, request.Text)
		if err != nil {
			return err
		}
		e.use = request.Use
		fresh = append(fresh, e)
	}
	for _, e := range fresh {
		x.examples = append(x.examples, e)
		row := make([]float32, len(x.examples))
		for i, other := range x.examples {
			row[i] = e.likeness(other)
			if i < len(x.kernel) {
				x.kernel[i] = append(x.kernel[i], row[i])
			}
		}
		x.kernel = append(x.kernel, row)
	}
	return nil
}

// rank scores the tools, and chat, the best first. The scores add up to about 1.
func (x *index) rank(ctx context.Context, embed meaning.Embed, tools []act.Tool, text string) ([]scored, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	tools = append(slices.Clone(tools), act.Tool{Name: chat})
	for _, tool := range tools {
		if !slices.ContainsFunc(x.examples, func(e example) bool { return e.tool == tool.Name }) {
			if err := x.learn(ctx, embed, tool); err != nil {
				return nil, err
			}
		}
	}
	query, err := describe(ctx, embed, "", text)
	if err != nil {
		return nil, err
	}
	wanted, weights := make([]float32, len(x.examples)), make([]float32, len(x.examples))
	for i, e := range x.examples {
		wanted[i] = query.likeness(e)
	}
	for range 60 { // Gauss-Seidel on (kernel + ridge) weights = wanted
		for i, row := range x.kernel {
			weights[i] += (wanted[i] - meaning.Likeness(row, weights) - ridge*weights[i]) / (row[i] + ridge)
		}
	}
	scores, ofUse, uses := map[string]float32{}, map[[2]string]float32{}, map[string]string{}
	for i, e := range x.examples {
		scores[e.tool] += weights[i]
		ofUse[[2]string{e.tool, e.use}] += weights[i]
	}
	for _, e := range x.examples {
		if best, has := uses[e.tool]; !has || ofUse[[2]string{e.tool, e.use}] > ofUse[[2]string{e.tool, best}] {
			uses[e.tool] = e.use
		}
	}
	var ranks []scored
	for _, tool := range tools {
		ranks = append(ranks, scored{tool: tool.Name, use: uses[tool.Name], score: scores[tool.Name]})
	}
	slices.SortStableFunc(ranks, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return ranks, nil
}
