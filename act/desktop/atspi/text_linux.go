package atspi

import (
	"context"
	"slices"

	"jarvis/act/desktop"
	"jarvis/internal/base/writing"
)

const textInterface = "org.a11y.atspi.Text"

// embedded stands for a child in its parent's text.
const embedded = '\ufffc'

func (k *walk) caret(r reference) int {
	offset := int32(-1)
	ask(k, r, &offset, getProperty, textInterface, "CaretOffset")()
	return int(offset)
}

// holder finds the part of a rich field that has the caret, such as a paragraph.
func (k *walk) holder(r reference) reference {
	for _, child := range k.children(r) {
		if n := k.describeIf(anyState, child); (n.role == roleParagraph || n.role == roleSection) && k.caret(child) >= 0 {
			return k.holder(child)
		}
	}
	return r
}

// Field implements desktop.Editable.
func (h *handle) Field(ctx context.Context) (writing.Field, bool) {
	k, end := h.begin(ctx)
	defer end()
	r := k.holder(h.reference)
	caret := k.caret(r)
	var length, selections, from, to int32
	ask(k, r, &length, getProperty, textInterface, "CharacterCount")()
	if ask(k, r, &selections, textInterface+".GetNSelections")(); selections > 0 {
		_ = k.conn.Object(r.Bus, r.Path).CallWithContext(k.ctx, textInterface+".GetSelection", 0, int32(0)).Store(&from, &to) // or none
	}
	if from == to {
		from, to = int32(caret), int32(caret)
	}
	from, to = min(from, to), max(from, to)
	start := max(0, from-desktop.MaxText/2)
	var text string
	ask(k, r, &text, textInterface+".GetText", start, min(length, to+desktop.MaxText/2))()
	f := writing.Field{Text: []rune(text), Start: int(start), From: int(from - start), To: int(to - start), IsRead: true, HasCaret: true}
	if from < 0 || f.To > len(f.Text) || slices.Contains(f.Text[f.From:f.To], embedded) {
		return writing.Field{}, false
	}
	for i, r := range f.Text {
		if r == '\u00a0' { // which a page keeps in place of a space at the end
			f.Text[i] = ' '
		}
	}
	return f, true
}

// Select implements desktop.Editable. A caret that is set also ends any selection.
func (h *handle) Select(ctx context.Context, from, to int) (isTaken bool) {
	k, end := h.begin(ctx)
	defer end()
	r := k.holder(h.reference)
	if ask(k, r, &isTaken, textInterface+".SetCaretOffset", int32(to))(); isTaken && from < to {
		ask(k, r, &isTaken, textInterface+".AddSelection", int32(from), int32(to))()
	}
	return isTaken
}
