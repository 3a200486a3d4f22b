package classify

import (
	"hash/fnv"
	"math"
	"slices"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

const (
	buckets = 1 << 15 // that the n-grams are hashed into
	meaning = 384     // the length of MiniLM's vector
	// Width is the number of features: the n-grams, the vector and a constant.
	Width = buckets + meaning + 1
)

// meaningWeight is the length of MiniLM's vector among the features. The words and the letters each have 1.
const meaningWeight = 2

// Feature is one input of the model that is not zero.
type Feature struct {
	Index int32
	Value float32
}

const number = "#"

// Shape is a word as the models know it: one for the spellings of a Hindi word, and one for all numbers.
func Shape(t spoken.Token) string {
	if slot.IsCount(t) || t.Word[0] <= '9' {
		return number
	}
	return t.Folded
}

// Features describes a plain text by its words, pairs of words and runs of letters, and by MiniLM's vector for it.
func Features(plain string, vector []float32) []Feature {
	var words, letters []string
	last := "^"
	for _, t := range spoken.Tokenise(plain).Tokens {
		word := Shape(t)
		if word == number && last == number { // "7:30" and "seven thirty" are one
			continue
		}
		words, last = append(words, "w "+word, "w "+last+" "+word), word
		for padded, n := " "+word+" ", 3; n <= 5; n++ {
			for i := 0; i+n <= len(padded); i++ {
				letters = append(letters, padded[i:i+n])
			}
		}
	}
	features := slices.Concat(hashed(append(words, "w "+last+" $")), hashed(letters))
	for i, value := range vector[:min(len(vector), meaning)] {
		features = append(features, Feature{int32(buckets + i), meaningWeight * value})
	}
	return append(features, Feature{Width - 1, 1})
}

// hashed gives the n-grams one weight, at which together they have a length of 1.
func hashed(grams []string) []Feature {
	slices.Sort(grams)
	grams = slices.Compact(grams)
	features := make([]Feature, len(grams))
	for i, gram := range grams {
		features[i] = Feature{int32(hashOf(gram) % buckets), float32(1 / math.Sqrt(float64(len(grams))))}
	}
	return features
}

func hashOf(text string) uint32 {
	hash := fnv.New32a()
	hash.Write([]byte(text))
	return hash.Sum32()
}
