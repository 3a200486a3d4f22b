package desktop

import (
	"context"
	"image"
)

// Role is the kind of an Element, in the words that the model is shown.
type Role string

// The roles that code tells apart. Other controls have their plain names, such as "button" and "link".
const (
	Label    Role = ""
	Field    Role = "field"
	Password Role = "password"
	Terminal Role = "terminal"
)

// MaxElements bounds a window's tree, and MaxText the content of one field.
const MaxElements, MaxText = 3000, 8000

// Element is a visible text or control.
type Element struct {
	Role    Role
	Name    string
	Text    string // a field's content; never a password's
	Bounds  image.Rectangle
	Focused bool
}

// Tree reads a window's accessibility tree. A program that has none gives no elements.
type Tree interface {
	Elements(ctx context.Context, w Window) []Element
}
