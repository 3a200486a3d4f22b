package notes

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Nouns, Plural, Owners, Articles, Links, Called, Item, Everything, Making, Putting, Clearing slot.Words
	Adding, Reading, Removing                                                                   slot.Words
	Alike                                                                                       map[string]lang.List
	Places                                                                                      map[string]int
}](texts, "words")

// takeList takes the words that name a list, and gives the name. That is empty for a mere "my list".
func takeList(r *ability.Request, framing slot.Words) (name string) {
	if from, to := r.Find(ability.Name); r.Odds == 1 {
		r.Take(from, to)
		return withoutTheNoun(said(r, from, to))
	}
	noun := -1
	for i, t := range r.Tokens {
		if (phrasing.Nouns.Has(t.Word) || phrasing.Plural.Has(t.Word)) && (i > 0 || len(r.Tokens) < 3) { // else it is the verb
			noun = i
		}
	}
	if noun < 0 {
		return takeKnown(r, 0, len(r.Tokens))
	}
	r.Take(noun, noun+1)
	const longest = 3
	isName := func(i int) bool {
		if i < 0 || i >= len(r.Tokens) || r.Words[i].Taken {
			return false
		}
		word := r.Tokens[i].Word
		isFrame := framing.Has(word) || r.Words[i].Frames || r.Words[i].Weighty || !slot.FitsAName(r.Tokens[i])
		return !phrasing.Owners.Has(word) && (!isFrame || r.Words[i].Role == ability.Name)
	}
	if name := takeKnown(r, max(0, noun-2), min(len(r.Tokens), noun+2+longest)); name != "" {
		return name
	}
	from, to := noun, noun
	for noun-from < longest && isName(from-1) {
		from--
	}
	if from == to && noun+1 < len(r.Tokens) && phrasing.Called.Has(r.Tokens[noun+1].Word) {
		from = noun + 2
		from += phrasing.Owners.Leading(r.Tokens[from:])
		for to = from; to-from < longest && isName(to); {
			to++
		}
	}
	r.Take(from, to)
	return said(r, from, to)
}

func said(r *ability.Request, from, to int) string {
	if from == to {
		return ""
	}
	return strings.ToLower(r.Text[r.Tokens[from].Start:r.Tokens[to-1].End])
}

// takeKnown takes the last of the usual names among some tokens, such as "things to do".
func takeKnown(r *ability.Request, from, to int) string {
	for end := to; end > from; end-- {
		for start := max(from, end-3); start < end; start++ {
			for key, names := range phrasing.Alike {
				if slices.Contains(names.Items, spoken.Joined(r.Left()[start:end])) {
					r.Take(start, end)
					return key
				}
			}
		}
	}
	return ""
}

// takeItems gives the one stretch of words that is left. If those only stand for an item, as "this item" does, it gives none.
func takeItems(r *ability.Request, framing slot.Words) (text string, ok bool) {
	runs := r.TakeRuns(framing)
	runs = slices.DeleteFunc(runs, func(run ability.Run) bool {
		_, isWhen := spoken.ParseWhen(spoken.WithoutPossessives(run.Text), r.Now())
		return (isWhen && r.Odds < 1) || !slices.ContainsFunc(r.Tokens[run.From:run.To], func(t spoken.Token) bool {
			return !phrasing.Item.Has(t.Word) && !phrasing.Articles.Has(t.Word)
		})
	})
	return ability.Joined(runs), len(runs) <= 1 && !r.IsHedged(runs)
}

var betweenItems = regexp.MustCompile(`(?i),? (?:and|aur|और) |, *`)

// itemsIn parts "milk, eggs and bread". A task keeps its "and": "call mum and dad".
func itemsIn(text, list string) []string {
	const longest = 3
	parts := betweenItems.Split(text, -1)
	isLong := func(part string) bool { return len(strings.Fields(part)) > longest }
	if !strings.Contains(text, ",") && (keyOf(list) == tasks || slices.ContainsFunc(parts, isLong)) {
		return []string{text}
	}
	return parts
}

const tasks = "to-do"

func adding(list, text string) ability.Command {
	c := ability.Calling("list.add", "add_to_list", addParams{List: list, Items: itemsIn(text, list)})
	c.Follow = func(s ability.Sequel) (ability.Command, bool) { // "and butter"
		if s.Kind == ability.Withdraw {
			return ability.Calling("list.remove", "undo", act.None{}), true
		}
		tokens := spoken.Tokenise(s.Text).Tokens
		isName := len(tokens) <= 3 && !slices.ContainsFunc(tokens, func(t spoken.Token) bool { return !slot.FitsAName(t) })
		return adding(list, strings.TrimRight(s.Text, ".! ")), s.Kind == ability.Also && isName
	}
	return c
}

func fillAdd(r *ability.Request) (ability.Command, bool) {
	list := takeList(r, phrasing.Adding)
	isMaking := phrasing.Making.In(r.Tokens) && !phrasing.Item.In(r.Tokens)
	text, ok := takeItems(r, phrasing.Adding)
	making := func(name string) ability.Command {
		return ability.Calling("list.add", "add_to_list", addParams{List: name})
	}
	switch {
	case text != "": // in "make a list of things to be bought", what is left is no item
		return adding(list, text), ok && (r.Odds == 1 || !isMaking || phrasing.Putting.In(r.Tokens))
	case isMaking && list == "":
		return ability.AskingFor("list.add", replies.Ask("list.what_name"), making), ok
	case isMaking:
		return making(list), ok
	}
	return ability.AskingFor("list.add", replies.Ask("list.what_item"), func(text string) ability.Command { return adding(list, text) }), ok
}

func fillRead(r *ability.Request) (ability.Command, bool) {
	list := takeList(r, phrasing.Reading)
	text, ok := takeItems(r, phrasing.Reading)
	return ability.Calling("list.read", "read_list", itemParams{List: list, Item: text}), ok
}

func fillRemove(r *ability.Request) (ability.Command, bool) {
	list := takeList(r, phrasing.Removing)
	isEverything := phrasing.Everything.In(r.Left()) || phrasing.Clearing.In(r.Left())
	isOfAnItem := phrasing.Item.In(r.Left())
	text, ok := takeItems(r, phrasing.Removing)
	removing := func(text string) ability.Command {
		c := ability.Command{Intent: "list.remove"}
		for _, item := range itemsIn(text, list) {
			c.Calls = append(c.Calls, ability.Call("remove_from_list", itemParams{List: list, Item: item}))
		}
		return c
	}
	switch {
	case text == "" && isEverything:
		text = "all"
	case text == "" && isOfAnItem:
		return ability.AskingFor("list.remove", replies.Ask("list.what_to_remove"), removing), ok
	}
	return removing(text), ok
}
