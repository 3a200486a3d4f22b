package desktop

import (
	"context"
	"image"
	"strings"
	"unicode"

	"jarvis/internal/base/writing"
)

// Role is the kind of an Element, in the words that the model is shown.
type Role string

// The roles that code tells apart.
const (
	Label    Role = ""
	Field    Role = "field"
	Password Role = "password"
	Terminal Role = "terminal"

	PushButton Role = "button"
	Link       Role = "link"
	Checkbox   Role = "checkbox"
	Switch     Role = "switch"
	Option     Role = "option" // one of a group, of which one is on
	Choice     Role = "choice" // a list that drops down
	Slider     Role = "slider"
	Tab        Role = "tab"
	Menu       Role = "menu"
	MenuItem   Role = "menu item"
	Item       Role = "item"
	Column     Role = "column" // its heading
	// Blank is an area of which the tree tells nothing, as of some file managers' icons.
	Blank Role = "blank"
)

// MaxElements bounds a window's tree, and MaxText the content of one field.
const MaxElements, MaxText = 3000, 8000

// Element is a text or a control.
type Element struct {
	Role    Role
	Name    string
	Hint    string // its tooltip, or a list's first option, if its Name is none or only a sign
	Text    string // a field's content; never a password's
	Bounds  image.Rectangle
	Focused bool

	Checked   bool // or pressed, or selected
	Disabled  bool
	Multiline bool
	Numeric   bool // it is a field for a number
	InParts   bool // or for a date or a time, which takes digits a part at a time
	Hidden    bool // it is scrolled out of View, and its Bounds may be unknown
	InPage    bool // it is of a web page, and not of the browser around it
	InMain    bool // and of the part that the page calls its main one
	InDialog  bool // or of a dialog that the page has put over itself
	View      image.Rectangle
	Handle    Handle // nil where the tree offers none
}

// WithoutIcons is a name without the characters that stand for pictures in an icon font.
func WithoutIcons(name string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Co, r) {
			return -1
		}
		return r
	}, name))
}

// Handle reaches an element without the pointer.
type Handle interface {
	// Now gives it as it is by now, unless it has gone.
	Now(ctx context.Context) (e Element, exists bool)
	// Options lists what a Choice offers, whether or not it is open, or the parts of a field that has some.
	Options(ctx context.Context) []Element
	// The others report whether the program has taken the request.
	Reveal(ctx context.Context) bool
	Focus(ctx context.Context) bool
	Press(ctx context.Context) bool
	SetValue(ctx context.Context, value float64) bool
}

// Editable is a Handle that knows a field's caret.
type Editable interface {
	Field(ctx context.Context) (f writing.Field, isKnown bool)
	// Select counts characters from the start of the whole text.
	Select(ctx context.Context, from, to int) bool
}

// Tree reads the visible part of a window's accessibility tree. A program that has none gives no elements.
type Tree interface {
	Elements(ctx context.Context, w Window) []Element
}

// Reach is how much of a window a survey takes in.
type Reach bool

// The reaches.
const InView, Everywhere Reach = false, true

// Surveyor is a Tree that also gives the controls that have no name, and can reach what is scrolled out of view.
type Surveyor interface {
	Survey(ctx context.Context, w Window, reach Reach) []Element
}

// Survey gives a window's elements in the order of its tree, as fully as the back end can.
func Survey(ctx context.Context, t Tree, w Window, reach Reach) []Element {
	if s, surveys := t.(Surveyor); surveys {
		return s.Survey(ctx, w, reach)
	}
	return t.Elements(ctx, w)
}
