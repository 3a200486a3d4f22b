package desktop

import (
	"context"
	"strings"
	"time"

	"jarvis/internal/base/keys"
	"jarvis/internal/base/writing"
)

// Field tells what is known of the place where typing would go.
func (in Input) Field(ctx context.Context) writing.Field {
	focused, _ := in.Focus(ctx)
	return in.FieldOf(ctx, focused)
}

// FieldOf is Field for a caller that has the focused element.
func (in Input) FieldOf(ctx context.Context, focused Element) (f writing.Field) {
	editable, hasCaret := focused.Handle.(Editable)
	switch {
	case in.Window.IsTerminal() || focused.Role == Terminal:
		return writing.Field{Terminal: true}
	case focused.Role != Field:
		return f
	case hasCaret:
		f, _ = editable.Field(ctx)
	case len([]rune(focused.Text)) < MaxText:
		f = f.After(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(focused.Text))
		f.IsRead = true
	}
	f.OneLine = !focused.Multiline
	return f
}

// Select selects a part of a field's Text, or puts the caret there. Where the tree cannot, the keys go there from the end.
func (in Input) Select(ctx context.Context, f writing.Field, from, to int) error {
	const takingTime = 500 * time.Millisecond
	focused, _ := in.Focus(ctx)
	if editable, hasCaret := focused.Handle.(Editable); hasCaret {
		isSelected := func() bool {
			now, _ := editable.Field(ctx)
			return now.Start+now.From == f.Start+from && now.Start+now.To == f.Start+to
		}
		if !editable.Select(ctx, f.Start+from, f.Start+to) || !Await(ctx, takingTime, isSelected) {
			return replies.Say("not_selected").Err()
		}
		return nil
	}
	for _, move := range []struct {
		keys  string
		times int
	}{{"ctrl+end", 1}, {"left", len(f.Text) - to}, {"shift+left", to - from}} {
		chord, _ := keys.Parse(move.keys)
		for range move.times {
			if err := in.Press(ctx, chord); err != nil {
				return err
			}
		}
	}
	return nil
}

// Typed notes what Jarvis has typed into the window that input is for, until a key or a click may have moved the caret.
func (s *Session) Typed(w Window, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.typed = typing{window: w.ID, text: text, at: time.Now()}
}

type typing struct {
	window uint64
	text   string
	at     time.Time
}

// WithTyped completes a field whose caret is not known with what Jarvis has just typed there.
func (s *Session) WithTyped(w Window, f writing.Field) writing.Field {
	const just = time.Minute
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case f.HasCaret:
		return f
	case s.typed.window == w.ID && time.Since(s.typed.at) < just:
		return f.After(s.typed.text)
	}
	return f.After("")
}
