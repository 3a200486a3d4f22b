// Command train makes the weights of package slips, and measures them on sentences that it has set aside.
//
//	go run ./brain/dictation/slips/train FOLDER
//
// FOLDER has slips/dev.jsonl, which is from Disfl-QA (Aditya Gupta et al., Google, CC BY 4.0), and requests/dev.jsonl and
// speech/transcripts.tsv. Disfl-QA has only questions, so slips in other sentences are made from the requests' slots.
package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"jarvis/brain/dictation/slips"
	"jarvis/internal/base/writing"
)

const (
	epochs, rate, decay = 6, 0.12, 0.002
	threshold           = 0.8
	target              = "brain/dictation/slips/weights.gob.gz"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: train FOLDER")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(folder string) error {
	random := rand.New(rand.NewPCG(1, 1))
	d, err := read(folder, random)
	if err != nil {
		return err
	}
	model := fit(d.training, random)
	for _, set := range d.measured {
		fmt.Printf("%s: %s\n", set.name, measure(model, set.pairs))
	}
	file, err := os.Create(target)
	if err != nil {
		return err
	}
	defer file.Close()
	return model.Write(file)
}

// example is the candidates of one run of markers. The right ones are those that leave the least error; with none, it is no slip.
type example struct {
	slips []slips.Slip
	right []bool
}

func examplesOf(p pair) (all []example) {
	said, meant := writing.Words(p.Said), writing.Words(p.Text)
	for _, run := range slips.Candidates(said) {
		errors := make([]int, len(run))
		for i, slip := range run {
			errors[i] = wordErrors(slices.Concat(said[:slip.From], said[slip.To:]), meant)
		}
		e, least := example{slips: run, right: make([]bool, len(run))}, slices.Min(errors)
		untouched := wordErrors(said, meant)
		for i, slip := range run {
			withoutMarker := wordErrors(slices.Concat(said[:slip.Marker], said[slip.To:]), meant)
			e.right[i] = errors[i] == least && least < untouched && least < withoutMarker
		}
		// A correction that no deletion mends, as of a word far back, teaches nothing.
		if untouched == 0 || p.isMade || (slices.Contains(e.right, true) && least <= 2) {
			all = append(all, e)
		}
	}
	return all
}

// fit is AdaGrad on the likelihood of the right candidates together.
func fit(pairs []pair, random *rand.Rand) *slips.Model {
	var examples []example
	for _, p := range pairs {
		examples = append(examples, examplesOf(p)...)
	}
	weights, squares := make([]float64, slips.Buckets), make([]float64, slips.Buckets)
	for range epochs {
		for _, n := range random.Perm(len(examples)) {
			for clue, slope := range examples[n].gradient(weights) {
				slope += decay * weights[clue]
				squares[clue] += slope * slope
				weights[clue] -= rate * slope / math.Sqrt(squares[clue]+0.1)
			}
		}
	}
	scale := max(slices.Max(weights), -slices.Min(weights)) / math.MaxInt8
	m := &slips.Model{Scale: float32(scale), Threshold: threshold}
	for _, w := range weights {
		m.Weights = append(m.Weights, byte(int8(math.Round(w/scale))))
	}
	return m
}

func (e example) gradient(weights []float64) map[int32]float64 {
	scores := make([]float64, len(e.slips))
	for i, slip := range e.slips {
		for _, clue := range slip.Clues {
			scores[i] += weights[clue]
		}
	}
	shares, _ := slips.Shares(scores)
	rightShare := 1e-300
	for i, share := range shares {
		if e.right[i] {
			rightShare += share
		}
	}
	slopes := map[int32]float64{}
	for i, slip := range e.slips {
		slope := shares[i]
		if e.right[i] {
			slope -= shares[i] / rightShare
		}
		for _, clue := range slip.Clues {
			if math.Abs(slope) > 1e-4 {
				slopes[clue] += slope
			}
		}
	}
	return slopes
}

func wordErrors(got, want []writing.Word) int {
	row := make([]int, len(want)+1)
	for j := range row {
		row[j] = j
	}
	for i, a := range got {
		diagonal := row[0]
		row[0] = i + 1
		for j, b := range want {
			if a.Key != b.Key {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(want)]
}

// measure passes the sentences through all of the steps of a dictation.
func measure(model *slips.Model, pairs []pair) string {
	style := writing.Style{Tidy: model.Tidy}
	var words, raw, tidied, kept int
	for _, p := range pairs {
		meant := writing.Words(p.Text)
		words += len(meant)
		raw += wordErrors(writing.Words(p.Said), meant)
		tidied += wordErrors(writing.Words(style.Written(p.Said).Words), meant)
		if wordErrors(writing.Words(style.Written(p.Text).Words), meant) == 0 {
			kept++
		}
	}
	percent := func(n, of int) float64 { return 100 * float64(n) / float64(of) }
	return fmt.Sprintf("word error %.1f%% as said and %.1f%% tidied; %d of %d meant sentences keep every word, %.1f%%",
		percent(raw, words), percent(tidied, words), kept, len(pairs), percent(kept, len(pairs)))
}
