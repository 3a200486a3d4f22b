package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/writing"
)

// pair is a sentence as it was said and as it was meant.
type pair struct {
	Said, Text string
	isMade     bool // here, so it has just one slip or none
}

type namedSet struct {
	name  string
	pairs []pair
}

type data struct {
	training []pair
	measured []namedSet
}

type request struct {
	Text, Lang string
	Slots      map[string][]string
}

// fluent is model-written: sentences in which a marker is meant.
//
//go:embed fluent.txt
var fluent string

func readLines[T any](path string) (all []T, err error) {
	file, err := os.ReadFile(path)
	for line := range strings.Lines(string(file)) {
		var row T
		err = errors.Join(err, json.Unmarshal([]byte(line), &row))
		all = append(all, row)
	}
	return all, err
}

// read keeps a fifth of the slips for the test, and a tenth for tuning.
func read(folder string, random *rand.Rand) (d data, err error) {
	rows, slipsErr := readLines[pair](filepath.Join(folder, "slips", "dev.jsonl"))
	requests, requestsErr := readLines[request](filepath.Join(folder, "requests", "dev.jsonl"))
	transcripts, speechErr := os.ReadFile(filepath.Join(folder, "speech", "transcripts.tsv"))
	var tuning, test, read []pair
	for _, p := range rows {
		switch tenth := crc32.ChecksumIEEE([]byte(p.Text)) % 10; tenth {
		case 0, 1:
			test = append(test, p)
		case 2:
			tuning = append(tuning, p)
		default:
			d.training = append(d.training, p, pair{Said: p.Text, Text: p.Text}, pair{Said: repunctuated(p.Said, random), Text: p.Text})
		}
	}
	for line := range strings.Lines(string(transcripts)) {
		_, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		read = append(read, pair{Said: text, Text: text})
	}
	for line := range strings.Lines(fluent) {
		bare := writing.Keys(writing.Words(line))
		for range 4 {
			d.training = append(d.training, pair{Said: line, Text: line}, pair{Said: bare, Text: bare})
		}
	}
	requests = slices.DeleteFunc(requests, func(r request) bool { return r.Lang != "en" })
	d.training = append(d.training, madeFrom(requests, random)...)
	d.measured = []namedSet{{"tuning", tuning}, {"test", test}, {"transcripts", read}}
	return d, errors.Join(slipsErr, requestsErr, speechErr)
}

// repunctuated puts commas around the markers, as a recogniser does.
func repunctuated(said string, random *rand.Rand) string {
	words := writing.Words(said)
	for i := 1; i < len(words)-1; i++ {
		if slices.Contains([]string{"no", "sorry", "wait", "actually", "oops"}, words[i].Key) && words[i-1].Key != "or" {
			words[i].Text = words[i].Bare() + pick(random, ",", ",", "")
			words[i-1].Text = words[i-1].Bare() + pick(random, ",", ",", "")
		}
	}
	return writing.Join(words)
}

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }

var (
	markers = strings.Split("no,|no, sorry,|sorry,|I mean|I mean,|no, wait,|no, I mean|sorry, I mean|or rather|no, make that|actually,|"+
		"wait, no,|oops,|no, actually,|scratch that,|I meant|sorry, no,|make that|actually, no,|correction,", "|")
	openers = strings.Split("No,|Sorry,|Actually,|Wait,|I mean,|No, sorry,|No, I mean it,|Oh no,|Oops,|Rather,|Instead,|Never mind,", "|")
)

// madeFrom gives each request as it is, after another one, with a filler, after a false start, and with another value for one of its slots.
func madeFrom(requests []request, random *rand.Rand) (made []pair) {
	values, opening := map[string][]string{}, map[string][]string{}
	for _, r := range requests {
		first := writing.Words(r.Text + " ?")[0].Key
		opening[first] = append(opening[first], r.Text)
		for _, name := range slices.Sorted(maps.Keys(r.Slots)) {
			values[name] = append(values[name], r.Slots[name]...)
		}
	}
	add := func(said, meant string) { made = append(made, pair{Said: said, Text: meant, isMade: true}) }
	for i, r := range requests {
		text := writing.Capitalised(strings.TrimRight(r.Text, ".?")) + pick(random, ".", ".", "?", "")
		add(text, text)
		switch words := writing.Words(text); {
		case i%8 == 0:
			two := writing.Capitalised(strings.TrimRight(pick(random, requests...).Text, ".?")) + pick(random, ". ", ". ", "? ") +
				pick(random, openers...) + " " + writing.Continuing(text)
			add(two, two)
		case i%8 == 1 && len(words) > 2:
			at := 1 + random.IntN(len(words)-1)
			add(writing.Join(words[:at])+pick(random, " uh ", " um ", ", um, ", ", uh, ", " er ")+writing.Join(words[at:]), text)
		case i%8 == 2 && len(words) > 0:
			other := writing.Words(pick(random, opening[words[0].Key]...))
			other = other[:min(len(other), 2+random.IntN(4))]
			start := writing.Capitalised(strings.TrimRight(writing.Join(other), ".?,"))
			add(start+", "+pick(random, markers...)+" "+writing.Continuing(text), text)
		case len(r.Slots) > 0:
			name := pick(random, slices.Sorted(maps.Keys(r.Slots))...)
			if said, fits := withSlip(text, r.Slots[name][0], pick(random, values[name]...), random); fits {
				add(said, text)
			}
		}
	}
	return made
}

// lead is what a slot's value may begin with, and is said only once: "on Tuesday, no, Wednesday".
var lead = regexp.MustCompile(`^((on|at|for|in|to|by|the|my|a|this|next) )+`)

// withSlip says a wrong value first. The word before it may be said again.
func withSlip(text, right, wrong string, random *rand.Rand) (said string, fits bool) {
	right, wrong = lead.ReplaceAllString(right, ""), lead.ReplaceAllString(wrong, "")
	before, after, isThere := strings.Cut(text, " "+right)
	rightWords, wrongWords := strings.Fields(right), strings.Fields(wrong)
	if !isThere || strings.EqualFold(right, wrong) || len(wrongWords) != len(rightWords) || len(rightWords) > 3 {
		return "", false
	}
	marker := pick(random, markers...)
	switch random.IntN(5) {
	case 0:
		marker = " " + strings.ReplaceAll(marker, ",", "")
	case 1:
		marker = ". " + writing.Capitalised(marker)
	default:
		marker = ", " + marker
	}
	if random.IntN(4) == 0 {
		right = before[strings.LastIndex(before, " ")+1:] + " " + right
	}
	return before + " " + wrong + marker + " " + right + after, true
}
