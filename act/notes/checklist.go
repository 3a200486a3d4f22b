package notes

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

// bullet is the start of an item, as any editor writes one: its indent, its mark, and its box if it has one.
var bullet = regexp.MustCompile(`^([ \t\x{a0}]*)([-*+•–]|\d+[.)])[ \t\x{a0}]+(\[[ xX]?\][ \t\x{a0}]*)?`)

// checklist is a Markdown file. Only the lines of its items are ever changed.
type checklist struct {
	lines []string
	items []item
}

type item struct {
	line   int
	text   string
	isDone bool
}

func parseList(text string) (c checklist) {
	if text != "" {
		c.lines = strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r", "\n"), "\n"), "\n")
	}
	closer := "" // of the front matter or the code that the line is in
	for i, line := range c.lines {
		switch mark, found := strings.TrimSpace(line), bullet.FindStringSubmatch(line); {
		case closer != "":
			if mark == closer {
				closer = ""
			}
		case (i == 0 && mark == "---") || strings.HasPrefix(mark, "```"):
			closer = mark[:3]
		case found != nil && strings.TrimSpace(line[len(found[0]):]) != "":
			c.items = append(c.items, item{line: i, text: strings.TrimSpace(line[len(found[0]):]), isDone: strings.ContainsAny(found[3], "xX")})
		}
	}
	return c
}

// isAList reports whether it is mostly items, or has only its heading.
func (c checklist) isAList() bool {
	prose := 0
	for _, line := range c.lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !bullet.MatchString(line) {
			prose++
		}
	}
	const aFewLines = 4
	return len(c.lines) > 0 && (prose == 0 || (len(c.items) > 0 && prose <= max(aFewLines, len(c.items))))
}

func (c checklist) text() string { return strings.Join(append(slices.Clone(c.lines), ""), "\n") }

// open lists the items that are not ticked.
func (c checklist) open() (texts []string) {
	for _, i := range c.items {
		if !i.isDone {
			texts = append(texts, i.text)
		}
	}
	return texts
}

// wordsOf gives the words that tell one item or name from another.
func wordsOf(text string) (words []string) {
	for _, word := range strings.Fields(spoken.Plain(text)) {
		if !phrasing.Articles.Has(word) {
			words = append(words, strings.TrimSuffix(strings.TrimSuffix(word, "s"), "e"))
		}
	}
	return words
}

// with adds an item in the style of the last, or unticks it. It reports whether that was needed.
func (c checklist) with(text string) (_ checklist, isNew bool) {
	lines, at, start := slices.Clone(c.lines), len(c.lines), "- [ ] "
	for _, i := range c.items {
		found := bullet.FindStringSubmatch(lines[i.line])
		if slices.Equal(wordsOf(i.text), wordsOf(text)) {
			lines[i.line] = strings.NewReplacer("[x]", "[ ]", "[X]", "[ ]").Replace(found[0]) + lines[i.line][len(found[0]):]
			return parseList(checklist{lines: lines}.text()), i.isDone
		}
		if at = i.line + 1; found[1] == "" {
			start = found[2] + " "
			if found[3] != "" {
				start += "[ ] "
			}
		}
	}
	if len(c.items) == 0 && at > 0 && strings.TrimSpace(lines[at-1]) != "" {
		start = "\n" + start
	}
	return parseList(checklist{lines: slices.Insert(lines, at, start+text)}.text()), true
}

func (c checklist) without(items ...item) checklist {
	var lines []string
	for n, line := range c.lines {
		if !slices.ContainsFunc(items, func(i item) bool { return i.line == n }) {
			lines = append(lines, line)
		}
	}
	return parseList(checklist{lines: lines}.text())
}

// meant finds the items that some words name: wholly, or else by their place, or else in part.
func (c checklist) meant(said string) []item {
	words := wordsOf(said)
	where := func(fits func(item) bool) []item {
		return slices.DeleteFunc(slices.Clone(c.items), func(i item) bool { return !fits(i) })
	}
	if whole := where(func(i item) bool { return slices.Equal(wordsOf(i.text), words) }); len(whole) > 0 {
		return whole[:1]
	}
	open := where(func(i item) bool { return !i.isDone })
	if place := placeIn(said, len(open)); place > 0 {
		return open[place-1 : place]
	}
	return where(func(i item) bool {
		own := wordsOf(i.text)
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(own, word) })
	})
}

// placeIn reads "the last item" or "item three" as a place from 1, and gives 0 for anything else.
func placeIn(said string, count int) int {
	tokens := slices.DeleteFunc(spoken.Tokenise(said).Tokens, func(t spoken.Token) bool {
		return phrasing.Articles.Has(t.Word) || phrasing.Item.Has(t.Word)
	})
	n, _ := spoken.ParseNumber(tokens)
	place := int(n)
	if named := phrasing.Places[spoken.Joined(tokens)]; named != 0 {
		place = (named + count + 1) % (count + 1)
	}
	if place > count {
		return 0
	}
	return place
}
