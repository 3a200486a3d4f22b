package screen

import (
	"context"
	"slices"
	"strings"

	"jarvis/act/desktop"
	"jarvis/internal/ability"
)

// MainText gives what a window is there to show: a page's main part, an editor's document, or else all its text.
func MainText(ctx context.Context, kit *ability.Kit, in desktop.Input) (string, error) {
	tree := desktop.Survey(ctx, in.Desktop, in.Window, desktop.Everywhere)
	if text := mainText(tree); text != "" && !sparse(tree, in.Window) {
		return text, nil
	}
	read, err := familyOf(kit).recognise(ctx, in.Desktop, in.Window.Bounds, tree)
	_, plain := render(withRecognised(nil, read), nil)
	if text := mainText(tree); len(text) > len(plain)/2 {
		return text, nil
	}
	return strings.Join(strings.Fields(plain), " "), err
}

func mainText(tree []desktop.Element) string {
	for _, isPart := range []func(desktop.Element) bool{
		func(e desktop.Element) bool { return e.InMain },
		func(e desktop.Element) bool { return e.InPage },
		func(e desktop.Element) bool { return e.Multiline || e.Role == desktop.Terminal },
		func(desktop.Element) bool { return true },
	} {
		if text := prose(slices.DeleteFunc(slices.Clone(tree), func(e desktop.Element) bool { return !isPart(e) })); text != "" {
			return text
		}
	}
	return ""
}

// prose joins texts in the order of the tree. One that begins below all of the one before it begins a new line.
func prose(elements []desktop.Element) string {
	var text strings.Builder
	var last desktop.Element
	for _, e := range elements {
		words := e.Text
		if e.Role == desktop.Label && (e.Name != last.Name || !e.Bounds.Overlaps(last.Bounds)) { // a heading holds its own text again
			words = e.Name
		}
		if words == "" {
			continue
		}
		if e.Bounds.Min.Y > last.Bounds.Max.Y {
			text.WriteString("\n")
		} else if !strings.ContainsAny(words[:1], ".,;:!?") {
			text.WriteString(" ")
		}
		text.WriteString(words)
		last = e
	}
	return strings.TrimSpace(text.String())
}
