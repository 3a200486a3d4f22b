package files

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

const (
	passageSize  = 450 // characters
	mostPassages = 3
	mostEmbedded = 120 // the others have shared too few words with the question
	// A passage goes with the best if it scores this share of that.
	nearlyAsGood = 0.85
	// leastScore is what the best needs for the question to be about a part of the text, and not the whole.
	leastScore = 0.3
)

type passage struct {
	page, place int
	text        string
	score       float64
}

// passagesOf cuts pages at the ends of sentences, or else of words.
func passagesOf(pages []string) (all []passage) {
	for i, page := range pages {
		var text string
		for word := range strings.FieldsSeq(page) {
			text += word + " "
			if ends := strings.ContainsAny(word[len(word)-1:], ".?!"); (ends && len(text) > passageSize*2/3) || len(text) > passageSize*3/2 {
				all, text = append(all, passage{page: i + 1, place: len(all), text: text}), ""
			}
		}
		if text != "" {
			all = append(all, passage{page: i + 1, place: len(all), text: text})
		}
	}
	return all
}

func stems(text string) spoken.Set {
	const length = 5
	set := spoken.Set{}
	for _, t := range spoken.Tokenise(text).Tokens {
		set[strings.TrimSuffix(t.Word[:min(len(t.Word), length)], "s")] = true
	}
	return set
}

// scoreWords gives each passage the share of the question's words that it has, in which a word counts by how rare it is.
func scoreWords(all []passage, question string) {
	var own []spoken.Set
	for _, p := range all {
		own = append(own, stems(p.text))
	}
	for word := range stems(question) {
		having := 0
		for _, words := range own {
			if words[word] {
				having++
			}
		}
		for i, words := range own {
			if words[word] && len(word) > 2 {
				all[i].score += math.Log(float64(len(all)+1)/float64(having)) / math.Log(float64(len(all)+1)) / 4
			}
		}
	}
}

// nearest finds the passages that a question is about, by their words and their meaning, the best first.
func (f Files) nearest(ctx context.Context, pages []string, question string) []passage {
	all := passagesOf(pages)
	best := func(a, b passage) int { return cmp.Compare(b.score, a.score) }
	scoreWords(all, question)
	slices.SortStableFunc(all, best)
	all = all[:min(len(all), mostEmbedded)]
	asked := f.vector(ctx, question)
	for i := 0; i < len(all) && asked != nil; i++ {
		for k, value := range f.vector(ctx, all[i].text) {
			all[i].score += float64(value * asked[k])
		}
	}
	slices.SortStableFunc(all, best)
	if len(all) == 0 || (asked != nil && all[0].score < leastScore) || all[0].score == 0 {
		return nil
	}
	least := all[0].score * nearlyAsGood
	return slices.DeleteFunc(all[:min(len(all), mostPassages)], func(p passage) bool { return p.score < least })
}

// vector is nil where MiniLM cannot be had, and then words alone decide.
func (f Files) vector(ctx context.Context, text string) []float32 {
	if f.Embed == nil {
		return nil
	}
	vector, _ := f.Embed(ctx, text)
	return vector
}

func quoted(passages []passage, hasPages bool) string {
	var lines []string
	for _, p := range slices.SortedFunc(slices.Values(passages), func(a, b passage) int { return a.place - b.place }) {
		if hasPages {
			p.text = fmt.Sprintf("(page %d) %s", p.page, p.text)
		}
		lines = append(lines, strings.TrimSpace(p.text))
	}
	return strings.Join(lines, "\n")
}
