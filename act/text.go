package act

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"jarvis/internal/base/writing"
)

// pageSize is how many characters of a long result the model gets at once.
const pageSize = 2000

// Page returns one page of a long text, and says how to get the next. The user's own call with no page gets all of it.
func (c *Caller) Page(text string, page int) (string, error) {
	runes := []rune(text)
	pages := max(1, (len(runes)+pageSize-1)/pageSize)
	switch {
	case page == 0 && !c.Model:
		return text, nil
	case page > pages:
		return "", replies.Say("no_page").Int("page", page).Int("last", pages).Err()
	case page == pages || pages == 1:
		return string(runes[(pages-1)*pageSize:]), nil
	}
	page, c.paged = max(page, 1), true
	part := string(runes[(page-1)*pageSize : page*pageSize])
	return fmt.Sprintf("%s\n[page %d of %d"+MorePages+"%d to go on]", part, page, pages, page+1), nil
}

// Shorten cuts text to at most limit characters, at the end of a word if one is near.
func Shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	text = string([]rune(text)[:limit-1])
	if i := strings.LastIndexAny(text, " \n"); i > len(text)-30 && i > 0 {
		text = text[:i]
	}
	return text + "…"
}

// Aloud is the start of a text, as much as is bearable to listen to.
func Aloud(text string) string { return Shorten(strings.TrimSpace(text), 600) }

// Said reports whether every word of text is among the user's own words of this turn, so that sending it out gives
// nothing else away.
func (c *Caller) Said(text string) bool {
	own := map[string]bool{}
	for _, word := range wordPattern.FindAllString(strings.ToLower(c.Words), -1) {
		own[word] = true
	}
	for _, word := range wordPattern.FindAllString(strings.ToLower(text), -1) {
		if !own[word] {
			return false
		}
	}
	return true
}

var wordPattern = regexp.MustCompile(`[^\s.,;:!?"'’]+`)

// MorePages tells the model how to get the next page of a result.
const MorePages = "; ask for page "

// Written gives a text that the user has spoken with its marks, amounts and addresses. One that they have put in quotes stays.
func (c *Caller) Written(text string, replace map[string]string) (written string, isSpoken bool) {
	if !c.Dictates || strings.Contains(c.Words, `"`+text) || strings.Contains(c.Words, "“"+text) {
		return text, false
	}
	if t := (writing.Style{Replace: replace}).Written(text); t.Words != strings.Join(strings.Fields(text), " ") {
		return t.Words, true
	}
	return text, true // with its own spaces
}
