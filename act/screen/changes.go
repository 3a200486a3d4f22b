package screen

import (
	"fmt"
	"slices"
	"strconv"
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
	numbered []desktop.Element // the controls that were new in it
}

func isAlike(a, b desktop.Element) bool {
	return a.Role == b.Role && a.Name == b.Name && a.Text == b.Text
}

func missingFrom(others, elements []desktop.Element) []desktop.Element {
	return slices.DeleteFunc(slices.Clone(elements), func(e desktop.Element) bool {
		return slices.ContainsFunc(others, func(other desktop.Element) bool { return isAlike(e, other) })
	})
}

// note keeps a reading, and lists for the model what is new in it and what has gone.
func (r *reading) note(window uint64, elements []desktop.Element) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if window != r.window {
		r.elements = nil
	}
	fresh, gone := missingFrom(r.elements, elements), missingFrom(elements, r.elements)
	r.window, r.elements, r.numbered = window, elements, nil
	var lines []string
	for _, e := range fresh {
		if e.Role == desktop.Label {
			lines = append(lines, e.Name)
			continue
		}
		r.numbered = append(r.numbered, e)
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("[#%d %s %s] %s", len(r.numbered), e.Role, e.Name, e.Text)))
	}
	if listing, _ := render(gone); listing != "" {
		const mostGone = 200
		lines = append(lines, "(gone: "+act.Shorten(strings.ReplaceAll(listing, "\n", " "), mostGone)+")")
	}
	if lines == nil {
		return "(nothing has changed)"
	}
	return strings.Join(lines, "\n")
}

// control gives the control that a name such as "#3" stands for, as it is among the window's elements now.
func (r *reading) control(name string, window uint64, now func() []desktop.Element) (found []desktop.Element, isNumber bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	n, err := strconv.Atoi(strings.TrimPrefix(name, "#"))
	if err != nil || name[0] != '#' || n < 1 || n > len(r.numbered) || window != r.window {
		return nil, false
	}
	meant := r.numbered[n-1]
	isAnother := func(e desktop.Element) bool {
		return e.Name != meant.Name || e.Bounds != meant.Bounds || e.Role != meant.Role
	}
	return slices.DeleteFunc(now(), isAnother), true
}
