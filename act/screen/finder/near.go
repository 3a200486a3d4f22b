package finder

import (
	"image"
	"slices"

	"jarvis/act/desktop"
)

// nearest keeps, for each place where a text stands, the one in its row, or else the first after it.
func (s Scene) nearest(found []scored, wanted description) (kept []scored) {
	if place := rowIn(tokensOf(wanted.near)); place != 0 {
		return s.inRow(found, place)
	}
	var anchors []scored
	for _, d := range withPlaces(tokensOf(wanted.near)) {
		for _, c := range s.all {
			if grade := gradeOf(d.name, c.own, desktop.Item); grade >= Part && d.place == 0 {
				anchors = append(anchors, scored{candidate: c, grade: grade})
			}
		}
	}
	if anchors = bestOf(anchors); wanted.place > 0 && len(anchors) == 1 && !wanted.isOver { // they are counted from there
		return slices.DeleteFunc(found, func(c scored) bool { return c.index < anchors[0].index })
	}
	distance := distance
	if wanted.isOver {
		distance = distanceBack
	}
	isMeant := map[int]bool{}
	for _, anchor := range anchors {
		if len(found) > 0 {
			c := slices.MinFunc(found, func(a, b scored) int { return distance(anchor, a) - distance(anchor, b) })
			reach := unrelated
			if wanted.isQualified && clickable.Has(c.Role) { // a heading speaks for the fields below it, but not for a button
				reach = otherRow / 2
			}
			isMeant[c.index] = isMeant[c.index] || distance(anchor, c) < reach
		}
	}
	return slices.DeleteFunc(found, func(c scored) bool { return !isMeant[c.index] })
}

const otherRow, unrelated = 1 << 16, 1 << 20

func distance(anchor, c scored) int {
	if gap, isThere := right(anchor.Bounds, c.Bounds); isThere {
		return gap
	}
	if gap, isThere := left(anchor.Bounds, c.Bounds); isThere {
		return otherRow/2 + gap
	}
	if c.index > anchor.index {
		return otherRow + c.index - anchor.index
	}
	return unrelated
}

func distanceBack(anchor, c scored) int {
	if c.index < anchor.index {
		return otherRow + anchor.index - c.index
	}
	return unrelated
}

// inRow keeps those in one row of the table or list that holds them. Some rows may lack such a control, so the
// rows are counted by their first cells.
func (s Scene) inRow(found []scored, place int) []scored {
	var cells []image.Rectangle
	for _, c := range s.all {
		if c.Role == desktop.Item {
			cells = append(cells, c.Bounds)
		}
	}
	isIn := func(row image.Rectangle, c scored) bool { return isLevel(row, c.Bounds) }
	start := slices.IndexFunc(cells, func(cell image.Rectangle) bool {
		return slices.ContainsFunc(found, func(c scored) bool { return desktop.Centre(c.Bounds).In(cell) })
	})
	if start < 0 {
		return nil
	}
	for start > 0 && cells[start-1].Min.Y == cells[start].Min.Y && cells[start-1].Max.Y == cells[start].Max.Y {
		start--
	}
	first := cells[start]
	column := slices.DeleteFunc(cells, func(cell image.Rectangle) bool { return cell.Min.X != first.Min.X || cell.Max.X != first.Max.X })
	row := atPlace(slices.Compact(column), place)
	return slices.DeleteFunc(found, func(c scored) bool { return row == nil || !isIn(row[0], c) })
}
