package notes

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/internal/index"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/wall"
)

type takeParams struct {
	Text string `json:"text" max:"8000"`
}

func (f *folder) take() act.Tool {
	return act.New(act.Spec[takeParams]{
		Name: "take_note", Description: "write a note down", Risk: act.Medium,
		Traits: act.Traits{Does: act.Saves, Undo: f.files.Undoers()},
		Plan:   f.planTake,
	})
}

// planTake gives each note a file, named by its day and its first words.
func (f *folder) planTake(_ context.Context, _ *act.Caller, p takeParams) (act.Plan, error) {
	if err := act.CheckNoPassword(p.Text); err != nil {
		return act.Plan{}, err
	}
	name := filepath.Join("Notes", strings.TrimSpace(wall.Now().Format(time.DateOnly)+" "+fileName(p.Text)))
	path, err := f.path(name+".md", paths.Write)
	for n := 2; err == nil; n++ {
		if _, isFree := os.Lstat(path.Full); isFree != nil {
			break
		}
		path, err = f.path(fmt.Sprintf("%s %d.md", name, n), paths.Write)
	}
	if err != nil {
		return act.Plan{}, err
	}
	plan, err := f.files.Change(path, func(string) (string, lang.Phrase, error) {
		return strings.TrimSpace(p.Text) + "\n", replies.Say("note.taken"), nil
	})
	plan.Ask, plan.Detail = replies.Ask("note.ask"), p.Text
	return f.saving(path, plan), err
}

type findParams struct {
	Query string `json:"query,omitempty" max:"500"`
}

func (f *folder) find() act.Tool {
	return act.New(act.Spec[findParams]{
		Name: "find_notes", Description: "search the notes",
		Traits: act.Traits{Reads: true, Outside: true, Answers: true, Named: []string{"query"}},
		Run:    f.tell,
	})
}

func (f *folder) tell(ctx context.Context, p findParams) (act.Result, error) {
	const mostTold = 3
	var words []string
	for _, t := range spoken.Tokenise(p.Query).Tokens {
		if !phrasing.Articles.Has(t.Word) && !phrasing.Owners.Has(t.Word) && !phrasing.Links.Has(t.Word) {
			words = append(words, t.Word)
		}
	}
	found, err := f.search(ctx, words, mostTold)
	if err != nil || (found == nil && words == nil) {
		return act.Result{Reply: replies.Say("note.none")}, err
	} else if found == nil {
		return act.Result{Reply: replies.Say("note.nothing").Text("query", strings.TrimRight(p.Query, "? "))}, nil
	}
	var said []lang.Phrase
	var lines []string
	for _, n := range found {
		said = append(said, replies.Say("note.noted").With("day", lang.Day(n.changed)).With("text", lang.Sentence(lang.Text(n.passage))))
		lines = append(lines, fmt.Sprintf("%s: %s", filepath.Base(n.path), n.passage))
	}
	return act.Result{Reply: lang.Join(" ", said...), Text: strings.Join(lines, "\n")}, nil
}

// note is the part of a file that has been asked about.
type note struct {
	path, passage string
	changed       time.Time
}

// search finds the notes with all of some words, or else with any. With no words it finds the latest.
func (f *folder) search(ctx context.Context, words []string, most int) (found []note, err error) {
	if _, err := f.path("", paths.Read); err != nil {
		return nil, err
	}
	isWhole, err := f.index.Search(ctx, func() (bool, error) {
		entries, err := f.entries(ctx, words, most)
		found = nil
		for _, e := range entries {
			info, missing := os.Stat(e.Path)
			if text, err := f.text(e.Path); err == nil && missing == nil && strings.TrimSpace(text) != "" && len(found) < most {
				found = append(found, note{path: e.Path, passage: passageOf(text, words), changed: info.ModTime()})
			}
		}
		return found != nil, err
	})
	if err == nil && found == nil && !isWhole {
		err = replies.Say("note.still_reading").Err()
	}
	return found, err
}

func (f *folder) entries(ctx context.Context, words []string, most int) ([]index.Entry, error) {
	if words == nil {
		latest, err := f.index.Latest(ctx, mostLists)
		return slices.DeleteFunc(latest, func(e index.Entry) bool { return e.Fields[0] == aList }), err
	}
	entries, err := f.index.Best(ctx, index.All(words...), most)
	if entries == nil && err == nil && len(words) > 1 {
		return f.index.Best(ctx, index.Any(words...), 1)
	}
	return entries, err
}

// passageOf gives all of a short note, and of a long one the line that has most of the words.
func passageOf(text string, words []string) string {
	const short = 300
	best, most := text, -1
	for line := range strings.Lines(text) {
		own, shared := wordsOf(line), 0
		for _, word := range wordsOf(strings.Join(words, " ")) {
			if slices.Contains(own, word) {
				shared += 2
			}
		}
		if strings.HasPrefix(line, "#") {
			shared--
		}
		if len(text) > short && len(own) > 0 && shared > most {
			best, most = line, shared
		}
	}
	return act.Shorten(strings.Join(strings.Fields(strings.TrimLeft(bullet.ReplaceAllString(best, ""), "# ")), " "), short)
}
