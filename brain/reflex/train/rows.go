package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/brain/reflex"
	"jarvis/internal/base/spoken"
)

const other = "other"

// row is a labelled sentence.
type row struct {
	Text, Lang, Source string
	Expect             string // its one intent, if the rows of commands/ or written.txt give that
	Slots              map[string][]string

	right, tolerated []string // by intents.tsv
	scored           bool     // it is one of requests/
	fold             int
}

func (r row) label() string { return r.Source[strings.Index(r.Source, "/")+1:] }

func readLines(path string) (rows []row, err error) {
	data, err := os.ReadFile(path)
	for line := range strings.Lines(string(data)) {
		var r row
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			return nil, fmt.Errorf("%s line %d: %w", path, len(rows)+1, err)
		}
		rows = append(rows, r)
	}
	return rows, err
}

// readRows joins the two sets, and gives each row its intents and its fold.
func readRows(folder string) ([]row, error) {
	rows, err := readLines(filepath.Join(folder, "requests", "dev.jsonl"))
	if err != nil {
		return nil, err
	}
	commands, err := readLines(filepath.Join(folder, "commands", "dev.jsonl"))
	if err != nil {
		return nil, err
	}
	table, err := os.ReadFile(filepath.Join(folder, "requests", "intents.tsv"))
	if err != nil {
		return nil, err
	}
	places := map[string]int{}
	for i := range rows {
		rows[i].scored, places[spoken.Plain(rows[i].Text)] = true, i
	}
	for _, r := range commands {
		if i, isThere := places[spoken.Plain(r.Text)]; isThere {
			rows[i].Expect = r.Expect
		} else {
			rows = append(rows, r)
		}
	}
	for line := range strings.Lines(string(table)) {
		columns := append(strings.Split(line, "\t"), "", "")
		labels := strings.Fields(columns[0])
		for i, r := range rows {
			if slices.Contains(labels, r.label()) {
				rows[i].right, rows[i].tolerated = strings.Fields(columns[1]), strings.Fields(columns[2])
			}
		}
	}
	divide(rows)
	return rows, nil
}

// The rows fall into five folds. One is only measured. The others choose the threshold, and may be looked at.
const folds, testFold, always = 5, 0, -1

var letters = regexp.MustCompile(`[a-z]+`)

// divide keeps near twins in one fold: rows of one label that share seven in ten of their words.
func divide(rows []row) {
	type leader struct {
		words spoken.Set
		fold  int
	}
	leaders := map[string][]leader{}
	for i, r := range rows {
		words := spoken.Words(strings.Join(letters.FindAllString(strings.ToLower(r.Text), -1), " "))
		twin := slices.IndexFunc(leaders[r.label()], func(l leader) bool {
			shared := 0
			for word := range words {
				if l.words[word] {
					shared++
				}
			}
			return 10*shared >= 7*(len(words)+len(l.words)-shared)
		})
		if twin < 0 {
			hash := fnv.New32a()
			hash.Write([]byte(r.Text))
			twin = len(leaders[r.label()])
			leaders[r.label()] = append(leaders[r.label()], leader{words: words, fold: int(hash.Sum32() % folds)})
		}
		rows[i].fold = leaders[r.label()][twin].fold
	}
}

//go:embed written.txt
var written string

// writtenRows are the sentences of written.txt, with the templates' near misses and their examples of the same intents.
func writtenRows(commands *reflex.Reflex) (rows []row) {
	sentences, intent := map[string][]string{}, ""
	for line := range strings.Lines(written) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			intent = strings.Trim(line, "[]")
		} else if line != "" && line[0] != '#' {
			sentences[intent] = append(sentences[intent], strings.Split(line, " | ")...)
		}
	}
	examples := commands.Examples()
	for _, intent := range slices.Sorted(maps.Keys(sentences)) {
		for _, text := range slices.Sorted(slices.Values(append(sentences[intent], examples[intent]...))) {
			rows = append(rows, row{Text: text, Expect: intent, Source: "written/written", fold: always})
		}
	}
	return rows
}
