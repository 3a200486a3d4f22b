package dictation

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"jarvis/internal/base/heard"
	"jarvis/internal/base/writing"
)

// Last keeps the last dictation, in memory alone. Its zero value is ready for use.
type Last struct {
	record atomic.Pointer[Record]
	trail  trail
}

// Erase forgets it.
func (l *Last) Erase() {
	l.record.Store(nil)
	l.trail.set(latest{})
}

// IsIn reports whether a field has the last words as they were typed. It reads none if nothing was dictated.
func (l *Last) IsIn(read func() writing.Field) bool {
	last := l.trail.get()
	if last.typed == "" {
		return false
	}
	_, isThere := last.find(read())
	return isThere
}

// Record is one dictation, with the sound of any part that could not be recognised.
type Record struct {
	last  *Last
	style writing.Style

	mu     sync.Mutex
	parts  []heard.Part
	writer *Writer
}

// Begin returns the record of a new dictation, which becomes the last once something has been said.
func (l *Last) Begin(replacements map[string]string) *Record {
	return l.BeginIn(StyleOf(replacements, false))
}

// BeginIn is Begin for any style.
func (l *Last) BeginIn(style writing.Style) *Record {
	return &Record{last: l, style: style, writer: &Writer{Style: style}}
}

// Add takes the next part, and returns what there is to type for it.
func (r *Record) Add(part heard.Part) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.last.record.Store(r)
	r.parts = append(r.parts, part)
	return r.writer.Add(part.Text)
}

// Text is all that has been recognised.
func (r *Record) Text() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.writer.Text()
}

// Missing counts the parts that could not be recognised, and says why the last of them was not.
func (r *Record) Missing() (parts int, cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, part := range r.parts {
		if part.Err != nil {
			parts, cause = parts+1, part.Err
		}
	}
	return parts, cause
}

var errNone = replies.Say("none").Err()

// Text is all that has been recognised of the last dictation.
func (l *Last) Text() (string, error) {
	if r := l.record.Load(); r != nil {
		return r.Text(), nil
	}
	return "", errNone
}

// Retry recognises the missing parts again, puts them in their places, and returns their words, a line for each. If any
// fails again, all stay missing, so that one more try gives them all.
func (l *Last) Retry(ctx context.Context) (string, error) {
	r := l.record.Load()
	if r == nil {
		return "", errNone
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	parts, whole := slices.Clone(r.parts), &Writer{Style: r.style}
	var found []string
	for i, part := range parts {
		if part.Err != nil {
			parts[i] = part.Again(ctx)
			if parts[i].Err != nil {
				return "", replies.Say("still_missing").Because(parts[i].Err).Err()
			}
			found = append(found, r.style.Written(parts[i].Text).Words)
		}
		whole.Add(parts[i].Text)
	}
	if found == nil {
		return "", replies.Say("complete").Err()
	}
	r.parts, r.writer = parts, whole
	return strings.Join(found, "\n"), nil
}
