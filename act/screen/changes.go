package screen

import (
	"image"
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

// newcomers gives what has appeared, also where its like was there before. What has only moved is not new.
func newcomers(before, now []desktop.Element) []desktop.Element {
	type look struct {
		role desktop.Role
		name string
	}
	gained, wasThere := map[look]int{}, map[look][]image.Rectangle{}
	for _, e := range before {
		gained[look{e.Role, e.Name}]--
		wasThere[look{e.Role, e.Name}] = append(wasThere[look{e.Role, e.Name}], e.Bounds)
	}
	for _, e := range now {
		gained[look{e.Role, e.Name}]++
	}
	return slices.DeleteFunc(slices.Clone(now), func(e desktop.Element) bool {
		return gained[look{e.Role, e.Name}] <= 0 || slices.Contains(wasThere[look{e.Role, e.Name}], e.Bounds)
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
