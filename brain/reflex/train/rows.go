package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"slices"
	"strings"

	"jarvis/brain/reflex"
)

const other = "other"

// row is a labelled sentence.
type row struct {
	Text, Lang, Source, Expect string
}

// further gives the intent of those rows that are labelled "other" only because the labels stop short of it.
var further = map[string]string{
	"DELETE_ALARM": "alarm.cancel", "alarm_remove": "alarm.cancel", "GET_ALARM": "alarm.list", "alarm_query": "alarm.list",
	"DELETE_REMINDER": "reminder.cancel", "GET_WEATHER": "weather.get", "weather_query": "weather.get", "weather": "weather.get",
}

func (r row) sourceLabel() string { return r.Source[strings.Index(r.Source, "/")+1:] }

// allows reports whether acting on an intent is right for the row.
func (r row) allows(intent string) bool {
	return intent == r.Expect || (r.Expect == other && intent == further[r.sourceLabel()])
}

// class is what the classifier learns for the row. Near misses get classes of their own, since a linear model cannot
// draw one line around all that is "other".
func (r row) class() string {
	switch label := r.sourceLabel(); {
	case r.Expect != other:
		return r.Expect
	case further[label] == "alarm.cancel":
		return further[label]
	case further[label] != "":
		return other + " " + further[label]
	case strings.HasPrefix(label, "UPDATE_") || strings.HasSuffix(label, "_TIMER"):
		return other + " change"
	case strings.Contains(strings.ToLower(label), "music") || label == "what_song":
		return other + " music"
	}
	return other
}

func (r row) fold() int {
	hash := fnv.New32a()
	hash.Write([]byte(r.Text))
	return int(hash.Sum32() % folds)
}

func readRows(path string) (rows []row, err error) {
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
			rows = append(rows, row{Text: text, Expect: intent})
		}
	}
	return rows
}
