package classify

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// Tagger gives each word its role. It is an averaged perceptron over whole sequences, and needs no MiniLM.
type Tagger struct {
	Weights []byte // each an int8: for each bucket, one for each role; the first buckets are for the role before
}

const (
	roles         = int(ability.Roles)
	taggerBuckets = 1 << 17
	taggerEpochs  = 12
	taggerWeights = 200_000
	// The share of words that training hides, so that it learns to go by a word's neighbours, as it must for a new name.
	hiddenInSlots, hiddenElsewhere = 0.25, 0.03
)

// Tagged is a sentence whose slots are known.
type Tagged struct {
	Intent string
	Tokens []spoken.Token
	Roles  []ability.Role
}

// shapes gives what the tagger sees of each word.
func shapes(tokens []spoken.Token) (words []string, timed []bool) {
	for _, t := range tokens {
		words = append(words, Shape(t))
	}
	return words, spoken.MarkTimes(tokens, time.Unix(0, 0)) // which words say when does not depend on the day
}

// clues gives each word's buckets.
func clues(intent string, words []string, timed []bool) (all [][]int) {
	thing, _, _ := strings.Cut(intent, ".")
	at := func(i int) string {
		switch {
		case i < 0 || i >= len(words):
			return "|"
		case timed[i]:
			return "@"
		}
		return words[i]
	}
	for i, word := range words {
		texts := []string{
			"", "w" + word, "t" + at(i), "e" + word[max(0, len(word)-3):], "b" + word[:min(3, len(word))], "f" + word[max(0, len(word)-2):],
			"1" + at(i-1), "2" + at(i+1), "3" + at(i-2), "4" + at(i+2), "5" + at(i-1) + " " + word, "6" + word + " " + at(i+1),
			"7" + at(i-2) + " " + at(i-1), "8" + at(i+1) + " " + at(i+2), "9" + at(i-1) + " " + at(i+1),
		}
		var buckets []int
		for _, text := range texts {
			buckets = append(buckets, bucketOf(text), bucketOf(thing+" "+text))
		}
		buckets = append(buckets, bucketOf(intent+" "+word), bucketOf(intent))
		for j := range words { // which side of "remind" or "yaad" it is on
			if j != i && len(words[j]) > 2 {
				buckets = append(buckets, bucketOf(thing+strconv.FormatBool(j < i)+at(j)))
			}
		}
		all = append(all, buckets)
	}
	return all
}

func bucketOf(text string) int { return roles + int(hashOf(text)%uint32(taggerBuckets-roles)) }

// bestRoles finds the sequence with the highest score, by Viterbi's method.
func bestRoles(clues [][]int, weight func(at int) float32) []ability.Role {
	var scores [roles]float32
	from := make([][roles]int, len(clues))
	for i, buckets := range clues {
		var next [roles]float32
		for role := range roles {
			next[role] = scores[0] + weight(role)
			for before := 1; before < roles && i > 0; before++ {
				if score := scores[before] + weight(before*roles+role); score > next[role] {
					next[role], from[i][role] = score, before
				}
			}
			for _, bucket := range buckets {
				next[role] += weight(bucket*roles + role)
			}
		}
		scores = next
	}
	best, role := make([]ability.Role, len(clues)), slices.Index(scores[:], slices.Max(scores[:]))
	for i := range slices.Backward(clues) {
		best[i], role = ability.Role(role), from[i][role]
	}
	return best
}

// Tag gives the role of each token of a sentence with this intent.
func (t Tagger) Tag(intent string, tokens []spoken.Token) []ability.Role {
	if t.Weights == nil {
		return make([]ability.Role, len(tokens))
	}
	words, timed := shapes(tokens)
	return bestRoles(clues(intent, words, timed), func(at int) float32 { return float32(int8(t.Weights[at])) })
}

// FitTagger trains one. The same examples always give the same.
func FitTagger(examples []Tagged) Tagger {
	weights, sums := make([]float32, taggerBuckets*roles), make([]float64, taggerBuckets*roles)
	random, steps := rand.New(rand.NewPCG(1, 1)), 0.0
	reward := func(clues [][]int, sequence []ability.Role, i int, by float32) {
		before := ability.NoRole
		if i > 0 {
			before = sequence[i-1]
		}
		for _, bucket := range append([]int{int(before)}, clues[i]...) {
			at := bucket*roles + int(sequence[i])
			weights[at] += by
			sums[at] += steps * float64(by)
		}
	}
	allWords, allTimed := make([][]string, len(examples)), make([][]bool, len(examples))
	for n, e := range examples {
		allWords[n], allTimed[n] = shapes(e.Tokens)
	}
	for range taggerEpochs {
		for _, n := range random.Perm(len(examples)) {
			e := examples[n]
			words, timed := slices.Clone(allWords[n]), allTimed[n]
			for i := range words {
				isName := e.Roles[i] != ability.NoRole && !timed[i]
				if chance := random.Float32(); chance < hiddenElsewhere || (isName && chance < hiddenInSlots) {
					words[i] = "?"
				}
			}
			seen := clues(e.Intent, words, timed)
			got := bestRoles(seen, func(at int) float32 { return weights[at] })
			for i := range got {
				if got[i] != e.Roles[i] || (i > 0 && got[i-1] != e.Roles[i-1]) {
					reward(seen, e.Roles, i, 1)
					reward(seen, got, i, -1)
				}
			}
			steps++
		}
	}
	for at := range weights {
		weights[at] -= float32(sums[at] / steps)
	}
	_, quantised := quantise(weights, taggerWeights)
	return Tagger{Weights: quantised}
}
