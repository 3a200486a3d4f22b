package screen

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/act/screen/ocr"
)

func elementBounds(e desktop.Element) image.Rectangle { return e.Bounds }

// visible is a tree in reading order, without its password fields or the labels that only repeat their control's name.
func visible(tree []desktop.Element) []desktop.Element {
	var kept []desktop.Element
	for _, e := range tree {
		repeats := slices.IndexFunc(kept, func(other desktop.Element) bool {
			return other.Name == e.Name && e.Text == "" && desktop.Centre(e.Bounds).In(other.Bounds)
		})
		switch {
		case e.Role == desktop.Password || e.Role == desktop.Blank || e.Bounds.Empty():
		case repeats < 0:
			kept = append(kept, e)
		case e.Role != desktop.Label: // a link inside a list's item
			kept[repeats] = e
		}
	}
	return slices.Concat(finder.Rows(kept, elementBounds)...)
}

// sparse reports whether a tree leaves much of its window unexplained, as when a browser publishes only its toolbar.
func sparse(elements []desktop.Element, w desktop.Window) bool {
	var covered image.Rectangle
	for _, e := range elements {
		if e.Role == desktop.Blank && e.Bounds.Dx()*e.Bounds.Dy()*5 > w.Bounds.Dx()*w.Bounds.Dy() {
			return true
		}
		if !e.Hidden && e.Role != desktop.Password {
			covered = covered.Union(e.Bounds)
		}
	}
	return len(elements) == 0 || covered.Dy()*4 < w.Bounds.Dy()
}

// phrase is words that stand together on one line.
type phrase []ocr.Word

func phrases(words []ocr.Word) []phrase {
	var all []phrase
	for _, line := range finder.Rows(words, func(w ocr.Word) image.Rectangle { return w.Bounds }) {
		for i, word := range line {
			if i == 0 || word.Bounds.Min.X-line[i-1].Bounds.Max.X > max(word.Bounds.Dy(), line[i-1].Bounds.Dy(), 10) {
				all = append(all, nil)
			}
			all[len(all)-1] = append(all[len(all)-1], word)
		}
	}
	return all
}

func (p phrase) element() (e desktop.Element) {
	for _, word := range p {
		e.Name = strings.TrimSpace(e.Name + " " + word.Text)
		e.Bounds = e.Bounds.Union(word.Bounds)
	}
	return e
}

// withRecognised adds the phrases that lie where the tree has nothing.
func withRecognised(elements []desktop.Element, read []phrase) []desktop.Element {
	all := slices.Clone(elements)
	for _, p := range read {
		e := p.element()
		covers := func(known desktop.Element) bool { return desktop.Centre(e.Bounds).In(known.Bounds) }
		if !slices.ContainsFunc(elements, covers) {
			all = append(all, e)
		}
	}
	return all
}

// render lists the elements a line at a time, and gives their text without the controls as well.
func render(elements, numbered []desktop.Element) (listing, plain string) {
	var lines, texts []string
	for _, row := range finder.Rows(elements, elementBounds) {
		var parts []string
		for _, e := range row {
			if e.Role == desktop.Label || e.Text != "" {
				texts = append(texts, cmp.Or(e.Text, e.Name))
			}
			if e.Role == desktop.Label {
				parts = append(parts, e.Name)
			} else {
				parts = append(parts, listed(e, numbered))
			}
		}
		lines = append(lines, strings.Join(parts, " "))
	}
	return strings.Join(lines, "\n"), strings.Join(texts, "\n")
}

// listed is a control as the model reads it, with its number if it has one.
func listed(e desktop.Element, numbered []desktop.Element) string {
	control := strings.TrimSpace(string(e.Role) + " " + e.Name)
	if i := slices.IndexFunc(numbered, func(other desktop.Element) bool { return isSame(e, other) }); i >= 0 {
		control = fmt.Sprintf("#%d %s", i+1, control)
	}
	return strings.TrimSpace(fmt.Sprintf("[%s] %s", control, e.Text))
}

// isSame reports whether two readings are of one control, at one place.
func isSame(a, b desktop.Element) bool {
	return (a.Role == desktop.Label) == (b.Role == desktop.Label) && a.Name == b.Name && a.Bounds == b.Bounds
}

// isSameOrReread allows for OCR, whose two readings of one text may differ by a letter or a pixel.
func isSameOrReread(a, b desktop.Element) bool {
	isRead := func(e desktop.Element) bool { return e.Role == desktop.Label && e.Handle == nil }
	return isSame(a, b) || (isRead(a) && isRead(b) && a.Bounds.Overlaps(b.Bounds))
}
