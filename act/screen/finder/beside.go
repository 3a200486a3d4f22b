package finder

import (
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"jarvis/act/desktop"
)

// Rows groups things into lines as a reader sees them, top to bottom and each left to right.
func Rows[T any](items []T, bounds func(T) image.Rectangle) [][]T {
	const tall = 40 // a taller thing belongs to the line at its top
	height := func(item T) int { return min(bounds(item).Dy(), tall) }
	middle := func(item T) int { return bounds(item).Min.Y + height(item)/2 }
	level := func(upper, lower T) bool { return middle(lower)-middle(upper) <= min(height(upper), height(lower))/2+1 }
	var lines [][]T
	for _, item := range slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return middle(a) - middle(b) }) {
		last := len(lines) - 1
		if last >= 0 && level(lines[last][0], item) {
			lines[last] = append(lines[last], item)
		} else {
			lines = append(lines, []T{item})
		}
	}
	for _, line := range lines {
		slices.SortStableFunc(line, func(a, b T) int { return bounds(a).Min.X - bounds(b).Min.X })
	}
	return lines
}

func isLevel(a, b image.Rectangle) bool {
	return 2*(min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y)) > min(a.Dy(), b.Dy())
}

// slack is how many pixels two neighbours may overlap.
const slack = 4

// side measures the gap from a control to a thing on one side of it.
type side func(control, other image.Rectangle) (gap int, isThere bool)

func left(control, other image.Rectangle) (int, bool) {
	return control.Min.X - other.Max.X, isLevel(control, other) && other.Max.X <= control.Min.X+slack
}

func right(control, other image.Rectangle) (int, bool) { return left(other, control) }

func above(control, other image.Rectangle) (int, bool) {
	gap := control.Min.Y - other.Max.Y
	return gap, gap >= -slack && gap <= 2*min(other.Dy(), control.Dy()) && other.Min.X < control.Max.X && control.Min.X < other.Max.X
}

func hasWords(e desktop.Element) bool {
	return strings.ContainsFunc(e.Name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// neighbour gives the nearest thing on one side of an element, or -1. A text that is only a sign is passed over.
func neighbour(of int, all []desktop.Element, on side) int {
	found, least := -1, math.MaxInt
	for i, other := range all {
		gap, isThere := on(all[of].Bounds, other.Bounds)
		if isThere && i != of && gap <= least && other.InPage == all[of].InPage && (other.Role != desktop.Label || hasWords(other)) {
			found, least = i, gap
		}
	}
	return found
}

// labelsOf gives the texts that a reader could take for a control's label, by their places in the list.
func labelsOf(of int, all []desktop.Element) (labels []int) {
	sides := []side{left, above}
	switch role := all[of].Role; {
	case role == desktop.Switch || (Boxes.Has(role) && all[of].Name == ""): // GTK calls each switch "Switch"
		sides = []side{sideOfBoxLabels(of, all)}
	case !Fields.Has(role):
		return nil
	}
	for _, on := range sides {
		if i := neighbour(of, all, on); i >= 0 && (all[i].Role == desktop.Label || all[i].Role == desktop.Item) {
			labels = append(labels, i)
		}
	}
	if i := floatingLabel(of, all); i >= 0 {
		return append(labels, i)
	}
	if labels == nil && of > 0 && all[of].InPage && all[of-1].Role == desktop.Label {
		labels = []int{of - 1}
	}
	if len(labels) > 0 && labels[0] > 0 && isTitleOf(all[labels[0]-1], all[labels[0]], all[of]) {
		return slices.Insert(labels, 0, labels[0]-1)
	}
	return labels
}

// floatingLabel gives the text that a page draws in a field or on its upper edge, or -1.
func floatingLabel(of int, all []desktop.Element) int {
	field := all[of]
	if !field.InPage || !Fields.Has(field.Role) {
		return -1
	}
	area := field.Bounds
	area.Min.Y -= slack
	for i := max(0, of-1); i <= min(of+1, len(all)-1); i++ {
		if text := all[i]; text.Role == desktop.Label && hasWords(text) && desktop.Centre(text.Bounds).In(area) &&
			!strings.Contains(field.Text, text.Name) {
			return i
		}
	}
	return -1
}

// isTitleOf reports whether a text is the first of two lines beside a control, of which the second explains it.
func isTitleOf(title, line, control desktop.Element) bool {
	_, isOver := above(line.Bounds, title.Bounds)
	return title.Role == desktop.Label && isOver && title.Bounds.Min.X == line.Bounds.Min.X && title.Bounds.Max.Y > control.Bounds.Min.Y
}

// allLabels has each element's labels. A page's text that could be that of two controls is of a box, or of the field
// that it floats in, or else of the first field that follows it.
func allLabels(all []desktop.Element) [][]int {
	labels, owner := make([][]int, len(all)), map[int]int{}
	for i, e := range all {
		labels[i] = labelsOf(i, all)
		for _, label := range labels[i] {
			if _, isTaken := owner[label]; e.InPage && (Boxes.Has(e.Role) || label == floatingLabel(i, all) || (!isTaken && label < i)) {
				owner[label] = i
			}
		}
	}
	for i, e := range all {
		labels[i] = slices.DeleteFunc(labels[i], func(label int) bool {
			first, isTaken := owner[label]
			return isTaken && first != i && Fields.Has(e.Role) && !desktop.Centre(e.Bounds).In(all[first].Bounds)
		})
	}
	return labels
}

// isButtonOf reports whether a button has no name and touches a field, as a search box's does.
func isButtonOf(field, button desktop.Element) bool {
	gap, isThere := left(button.Bounds, field.Bounds)
	return field.Role == desktop.Field && button.Role == desktop.PushButton && button.Name == "" && isThere && gap <= 4*slack
}

// sideOfBoxLabels is the right, unless the last box of the row has nothing there.
func sideOfBoxLabels(of int, all []desktop.Element) side {
	lastBox := of
	for i, other := range all {
		if _, isRight := right(all[lastBox].Bounds, other.Bounds); isRight && other.Role == all[of].Role {
			lastBox = i
		}
	}
	if i := neighbour(lastBox, all, right); i >= 0 && !Boxes.Has(all[i].Role) && clickable.Has(all[i].Role) {
		return right
	}
	return left
}

// Label gives what a control is called: its own name, or else the text beside it.
func Label(e desktop.Element, all []desktop.Element) string {
	i := slices.Index(all, e)
	if e.Name != "" || i < 0 {
		return e.Name
	}
	if labels := labelsOf(i, all); labels != nil {
		return strings.TrimRight(all[labels[0]].Name, ":* ")
	}
	return ""
}

// Controls gives what can be worked of a window's elements, once each and in reading order.
func Controls(all []desktop.Element) (controls []desktop.Element) {
	for _, e := range all {
		if e.Role == desktop.Label || e.Role == desktop.Blank || e.Disabled || e.Hidden || e.Bounds.Empty() {
			continue
		}
		if n := len(controls); n > 0 && isTwin(controls[n-1], e) {
			controls = controls[:n-1]
		}
		controls = append(controls, e)
	}
	return slices.Concat(Rows(controls, func(e desktop.Element) image.Rectangle { return e.Bounds })...)
}

// headingOf gives the heading of the column that a field or a box stands in, if it is in one of the table's rows.
func headingOf(e desktop.Element, before []desktop.Element) (heading desktop.Element, isInColumn bool) {
	if !Fields.Has(e.Role) && !Boxes.Has(e.Role) {
		return heading, false
	}
	middle, isInRow := desktop.Centre(e.Bounds), false
	for _, other := range slices.Backward(before) {
		switch {
		case other.Role == desktop.Item && isLevel(other.Bounds, e.Bounds): // its own cell is not listed if it has no text
			isInRow = true
		case other.Role == desktop.Column && other.Bounds.Min.X <= middle.X && middle.X < other.Bounds.Max.X:
			return other, isInRow && hasWords(other)
		}
	}
	return heading, false
}
