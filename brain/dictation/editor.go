package dictation

import (
	"context"
	"strings"
	"sync"
	"time"

	"jarvis/brain/dictation/slips"
	"jarvis/internal/base/writing"
)

// Place is the field that a dictation goes into.
type Place interface {
	Read(ctx context.Context) writing.Field
	// Select counts within the Text of a field that was read.
	Select(ctx context.Context, f writing.Field, from, to int) error
	Type(ctx context.Context, text string) error
	Press(ctx context.Context, keys string) error
}

// trail is what "that" means: the words that were last typed or changed.
type trail struct {
	mu sync.Mutex
	latest
}

type latest struct {
	said, typed string
	lead        string // what stood just before them, by which they are known again
	offered     string // a word to learn
}

func (t *trail) get() latest {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.latest
}

func (t *trail) set(l latest) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.latest = l
}

// span is a part of a field's Text.
type span struct{ from, to int }

func (s span) in(f writing.Field) string { return string(f.Text[s.from:s.to]) }

// find gives their place, if they are still as they were typed.
func (l latest) find(f writing.Field) (span, bool) {
	at := strings.LastIndex(f.Before(), l.lead+l.typed)
	if at < 0 {
		at = strings.LastIndex(string(f.Text), l.lead+l.typed)
	}
	if at < 0 || l.typed == "" || !f.IsRead {
		return span{}, false
	}
	from := len([]rune(string(f.Text)[:at] + l.lead))
	return span{from, from + len([]rune(l.typed))}, true
}

// Editor writes one dictation into a place.
type Editor struct {
	Place Place
	Style writing.Style
	Last  *Last
	// Offer proposes a word that a correction has brought, and Learn adds it to the vocabulary.
	Offer func(word string)
	Learn func(word string) error

	typed string // by this editor, for a place that cannot be read
}

// Add types a piece, and reports false if it was an order, which it has carried out. A Refusal has left the text as it was.
func (e *Editor) Add(ctx context.Context, piece string) (isText bool, err error) {
	if isOrder, err := e.Obey(ctx, piece); isOrder {
		return false, err
	}
	f, last := e.Place.Read(ctx), e.Last.trail.get()
	if old, isThere := last.find(f); isThere && old.to == f.From && f.From == f.To && last.said != "" && reachesBack(e.Style, piece) {
		return true, e.rewrite(ctx, f, old, last.said+" "+piece, e.Style)
	}
	fitting := f
	if isAtLast := f.IsRead && strings.HasSuffix(f.Before(), last.lead+last.typed); !f.HasCaret && !isAtLast {
		fitting = f.After(e.typed)
	}
	words := written(e.Style, piece)
	if !f.HasCaret && !f.Terminal && len(fitting.Text) == 0 { // nothing is known of what stands before it
		words.OpensExactly = true
	}
	text := fitting.Fit(words)
	if f.From < f.To {
		e.offerFor(f.Selected(), text)
	}
	e.note(fitting, fitting.From, piece, text)
	return true, e.typeOut(ctx, f, text)
}

// reachesBack reports whether a piece begins with a mark, or as a correction, either of which may change the one before it.
func reachesBack(style writing.Style, piece string) bool {
	written := style.Written(piece).Words
	return (style.Tidy != nil && slips.Opens(writing.Words(piece))) || (written != "" && strings.ContainsAny(written[:1], ",.;:!?"))
}

func (e *Editor) note(f writing.Field, at int, said, typed string) {
	const leadLength = 30
	e.Last.trail.set(latest{said: said, typed: typed, lead: string(f.Text[max(0, at-leadLength):at]), offered: e.Last.trail.get().offered})
}

// rewrite writes words in the place of older ones, and retypes only from where they differ.
func (e *Editor) rewrite(ctx context.Context, f writing.Field, old span, said string, style writing.Style) error {
	without := f
	without.Text = append(append([]rune{}, f.Text[:old.from]...), f.Text[old.to:]...)
	without.From, without.To = old.from, old.from
	text := []rune(without.Fit(written(style, said)))
	e.note(f, old.from, said, string(text))
	for len(text) > 0 && old.from < old.to && text[0] == f.Text[old.from] {
		text, old.from = text[1:], old.from+1
	}
	return e.put(ctx, f, old, string(text))
}

// put replaces a span, and then puts the caret back if it was elsewhere.
func (e *Editor) put(ctx context.Context, f writing.Field, old span, text string) (err error) {
	if old.from == old.to && text == "" {
		return nil
	}
	if old != (span{f.From, f.To}) {
		if err := e.Place.Select(ctx, f, old.from, old.to); err != nil {
			return Refusal{err}
		}
	}
	selected := f
	selected.From, selected.To = old.from, old.to
	if err := e.typeOut(ctx, selected, text); err != nil || (f.To >= old.from && f.To <= old.to) {
		return err
	}
	now, caret := e.Place.Read(ctx), f.Start+f.To
	if f.To > old.to {
		caret += len([]rune(text)) - (old.to - old.from)
	}
	return e.Place.Select(ctx, now, caret-now.Start, caret-now.Start)
}

// typeOut types over the selection, and waits until the field shows that, since the next piece is fitted to what it shows.
func (e *Editor) typeOut(ctx context.Context, f writing.Field, text string) (err error) {
	switch {
	case text != "":
		err = e.Place.Type(ctx, text)
	case f.From < f.To:
		err = e.Place.Press(ctx, "backspace")
	}
	e.typed += text
	const looks, between = 20, 25 * time.Millisecond
	want := f.Start + f.From + len([]rune(text))
	for i := 0; i < looks && err == nil && f.HasCaret && ctx.Err() == nil; i++ {
		if now := e.Place.Read(ctx); now.From == now.To && (now.Start+now.From == want || (text != "" && strings.HasSuffix(now.Before(), text))) {
			break
		}
		time.Sleep(between)
	}
	return err
}
