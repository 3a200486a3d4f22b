package screen

import (
	"slices"
	"strings"
	"sync"

	"jarvis/act"
	"jarvis/act/desktop"
)

// reading is what was last read of a window, against which the next reading shows what has changed.
type reading struct {
	mu       sync.Mutex
	window   uint64
	elements []desktop.Element
}

func isAlike(a, b desktop.Element) bool {
	return a.Role == b.Role && a.Name == b.Name && a.Text == b.Text
}

func missingFrom(others, elements []desktop.Element) []desktop.Element {
	return slices.DeleteFunc(slices.Clone(elements), func(e desktop.Element) bool {
		return slices.ContainsFunc(others, func(other desktop.Element) bool { return isAlike(e, other) })
	})
}

// note keeps a reading, and gives what is new in it and what has gone.
func (r *reading) note(window uint64, elements []desktop.Element) (fresh, gone []desktop.Element) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if window != r.window {
		r.elements = nil
	}
	fresh, gone = missingFrom(r.elements, elements), missingFrom(elements, r.elements)
	r.window, r.elements = window, elements
	return fresh, gone
}

// listChanges words them for the model, with the controls' numbers.
func listChanges(fresh, gone, numbered []desktop.Element) string {
	var lines []string
	for _, e := range fresh {
		if e.Role == desktop.Label {
			lines = append(lines, e.Name)
			continue
		}
		lines = append(lines, listed(e, numbered))
	}
	if listing, _ := render(gone, nil); listing != "" {
		const mostGone = 200
		lines = append(lines, "(gone: "+act.Shorten(strings.ReplaceAll(listing, "\n", " "), mostGone)+")")
	}
	if lines == nil {
		return "(nothing has changed)"
	}
	return strings.Join(lines, "\n")
}
