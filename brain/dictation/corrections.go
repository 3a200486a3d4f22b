package dictation

import (
	"context"
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/writing"
)

// Refusal is why an order was not carried out. The dictation can go on.
type Refusal struct{ error }

// In implements lang.Phrase.
func (r Refusal) In(l *lang.Language) string { return lang.Explain(r.error).In(l) }

var (
	errUnread  = Refusal{replies.Say("unread").Err()}
	errChanged = Refusal{replies.Say("changed").Err()}
)

// Obey carries a piece out if it is an order. One that names words which the text does not have is none.
func (e *Editor) Obey(ctx context.Context, piece string) (isOrder bool, err error) {
	o := orderIn(piece)
	switch offered := e.Last.trail.get().offered; {
	case o.kind == "" || o.kind == spell || (o.kind == learn && offered == ""):
		return false, nil
	case o.kind == stop:
		return true, nil
	case o.kind == learn:
		if err := e.Learn(offered); err != nil {
			return true, Refusal{err}
		}
		return true, nil
	case moves[o.kind] != "":
		e.typed = ""
		return true, e.Place.Press(ctx, moves[o.kind])
	}
	f := e.Place.Read(ctx)
	if o.first != "" {
		named, isThere := wordsIn(f, o.first)
		if !isThere {
			return false, nil
		}
		return true, e.changeWords(ctx, f, named, o)
	}
	if !f.IsRead {
		return true, errUnread
	}
	return true, e.changeThat(ctx, f, o.kind)
}

func (e *Editor) changeWords(ctx context.Context, f writing.Field, named span, o order) error {
	switch o.kind {
	case selectWords:
		if err := e.Place.Select(ctx, f, named.from, named.to); err != nil {
			return Refusal{err}
		}
		return nil
	case deleteWords:
		return e.remove(ctx, f, named)
	}
	at := f
	at.From, at.To = named.from, named.to
	text := at.Fit(written(e.Style, o.second))
	if old := writing.Words(named.in(f)); old[0].IsCapitalised() && writing.Continuing(old[0].Text) == old[0].Text {
		text = writing.Capitalised(text) // a name for a name
	}
	e.note(f, named.from, "", text)
	e.offerFor(named.in(f), text)
	return e.put(ctx, f, named, text)
}

// remove takes the space before the words with them.
func (e *Editor) remove(ctx context.Context, f writing.Field, s span) error {
	if s.from > 0 && f.Text[s.from-1] == ' ' && f.Text[s.from] != ' ' {
		s.from--
	}
	e.Last.trail.set(latest{})
	return e.put(ctx, f, s, "")
}

var (
	lastSentence = regexp.MustCompile(`(?:[^.!?\n]|[.!?]\S)*[.!?”")]*\s*$`)
	lastWord     = regexp.MustCompile(`\S+\s*$`)
	recased      = map[kind]func(language.Tag, ...cases.Option) cases.Caser{capitalise: cases.Title, upper: cases.Upper, lower: cases.Lower}
)

// changeThat acts on the selection, or else on what was last typed.
func (e *Editor) changeThat(ctx context.Context, f writing.Field, k kind) error {
	last := e.Last.trail.get()
	that, isThere := last.find(f)
	if f.From < f.To && k != asSaid {
		that, isThere = span{f.From, f.To}, true
	}
	if ending := map[kind]*regexp.Regexp{deleteSentence: lastSentence, deleteWord: lastWord}[k]; ending != nil {
		that = span{f.From - len([]rune(ending.FindString(f.Before()))), f.From}
		isThere = that.from < that.to && (f.HasCaret || isThere)
	}
	switch {
	case !isThere || (k == asSaid && last.said == ""):
		return errChanged
	case k == asSaid:
		return e.rewrite(ctx, f, that, last.said, writing.Style{Replace: e.Style.Replace})
	case recased[k] == nil:
		return e.remove(ctx, f, that)
	}
	text := recased[k](language.Und, cases.NoLower).String(that.in(f))
	e.note(f, that.from, "", text)
	return e.put(ctx, f, that, text)
}

// wordsIn finds words by how they are said: the last place before the caret, or else the first after it.
func wordsIn(f writing.Field, said string) (best span, isThere bool) {
	text, want := string(f.Text), strings.ReplaceAll(spoken.Plain(said), " ", "")
	tokens := spoken.Tokenise(text).Tokens
	for from := 0; from < len(tokens) && f.IsRead && want != ""; from++ {
		has := ""
		for to := from; to < len(tokens) && strings.HasPrefix(want, has); to++ {
			if has += strings.ReplaceAll(spoken.InWords(tokens[to].Word), " ", ""); has != want {
				continue
			}
			found := span{len([]rune(text[:tokens[from].Start])), len([]rune(text[:tokens[to].End]))}
			if !isThere || found.to <= f.To {
				best, isThere = found, true
			}
			break
		}
	}
	return best, isThere
}

// offerFor proposes a name that has replaced words which sound like it, since those were misheard.
func (e *Editor) offerFor(old, text string) {
	const mostUnlike = 0.4
	word := strings.Trim(text, " .,")
	isName := len(writing.Words(word)) == 1 && writing.Words(word)[0].IsCapitalised() && writing.Continuing(word) == word
	if isName && spoken.Unlikeness(old, word) <= mostUnlike && e.Offer != nil {
		last := e.Last.trail.get()
		last.offered = word
		e.Last.trail.set(last)
		e.Offer(word)
	}
}
