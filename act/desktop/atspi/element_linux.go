package atspi

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/godbus/dbus/v5"

	"jarvis/act/desktop"
)

var roles = map[uint32]desktop.Role{
	7: desktop.Checkbox, 11: desktop.Choice, 37: desktop.Tab, 44: desktop.Option, 51: desktop.Slider, 88: desktop.Link,
	130: desktop.Switch, roleMenu: desktop.Menu, 8: desktop.MenuItem, 35: desktop.MenuItem, 45: desktop.MenuItem,
	43: desktop.PushButton, roleToggle: desktop.PushButton, 129: desktop.PushButton,
	26: desktop.Item, 32: desktop.Item, 56: desktop.Item, 91: desktop.Item, 47: desktop.Item, 10: desktop.Column, 57: desktop.Column,
	roleSpinButton: desktop.Field, roleDate: desktop.Field, 79: desktop.Field, 40: desktop.Password, 60: desktop.Terminal,
	roleLabel: desktop.Label, roleText: desktop.Label, roleStatic: desktop.Label, roleParagraph: desktop.Label, 83: desktop.Label,
}

func (k *walk) roleOf(n node, at place) (role desktop.Role, known bool) {
	role, known = roles[n.role]
	mayBeScripted := k.surveys && at.inPage && (n.role == roleSection || n.role == roleImage)
	switch {
	case (role == desktop.Label || role == desktop.Choice) && n.has(editable):
		return desktop.Field, true
	case n.role == roleToggle && k.surveys:
		return desktop.Switch, true
	case mayBeScripted && k.firstAction(n.reference) == "click":
		return desktop.PushButton, true
	case mayBeScripted && n.role == roleImage:
		return desktop.Label, n.name != ""
	}
	return role, known
}

func (k *walk) firstAction(r reference) (name string) {
	ask(k, r, &name, "org.a11y.atspi.Action.GetName", int32(0))()
	return strings.ToLower(name)
}

func (k *walk) element(n node, at place) (e desktop.Element, isWorthListing bool) {
	role, known := k.roleOf(n, at)
	if !known {
		return e, false
	}
	e = desktop.Element{
		Role: role, Name: desktop.WithoutIcons(n.name), Bounds: n.bounds.Add(at.shift), Focused: n.has(focused),
		Checked: n.has(checked) || n.has(pressed) || n.has(selected), Disabled: !n.has(sensitive),
		Multiline: n.has(multiline), Numeric: n.role == roleSpinButton, InParts: n.role == roleDate,
		Hidden: !n.has(showing) || !n.bounds.Overlaps(at.view), InPage: at.inPage, InMain: at.inMain, InDialog: at.inDialog,
		View: at.view.Add(at.shift), Handle: &handle{conn: k.conn, reference: n.reference, at: at},
	}
	if !e.Hidden || !k.surveys {
		e.Bounds = e.Bounds.Intersect(e.View)
	}
	switch {
	case role == desktop.Password:
		return e, true
	case role == desktop.Field || role == desktop.Terminal:
		if e.Text = k.text(n); e.Text == "" && e.Numeric { // a part of a date has only a value
			e.Text = k.number(n.reference)
		}
		return e, true
	case role == desktop.Label && e.Name == "" && len(n.children) == 0:
		e.Name = desktop.WithoutIcons(k.text(n))
	case role == desktop.Choice && e.Name == "" && k.surveys && at.inPage:
		e.Hint = k.firstOption(n)
		return e, true
	case role != desktop.Label && role != desktop.Item && role != desktop.Menu && k.surveys && utf8.RuneCountInString(e.Name) < 2:
		ask(k, n.reference, &e.Hint, getProperty, accessible, "Description")()
		return e, true
	}
	return e, e.Name != ""
}

func (k *walk) text(n node) (text string) {
	var length int32
	ask(k, n.reference, &length, getProperty, "org.a11y.atspi.Text", "CharacterCount")()
	ask(k, n.reference, &text, "org.a11y.atspi.Text.GetText", int32(0), min(length, desktop.MaxText))()
	return strings.TrimSpace(strings.ReplaceAll(text, "\ufffc", ""))
}

func (k *walk) value(r reference) (value float64) {
	ask(k, r, &value, getProperty, values, "CurrentValue")()
	return value
}

// number is empty for 0, which an empty field gives too.
func (k *walk) number(r reference) string {
	if value := k.value(r); value != 0 {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

// handle implements desktop.Handle.
type handle struct {
	conn *dbus.Conn
	reference
	at place
}

func (h *handle) begin(ctx context.Context) (_ *walk, end func()) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	return &walk{ctx: ctx, conn: h.conn, surveys: true}, cancel
}

func (h *handle) Now(ctx context.Context) (desktop.Element, bool) {
	k, end := h.begin(ctx)
	defer end()
	n := k.describeIf(visible, h.reference)
	e, _ := k.element(n, h.at)
	return e, n.has(visible) && !n.has(defunct)
}

func (h *handle) Options(ctx context.Context) []desktop.Element {
	k, end := h.begin(ctx)
	defer end()
	return k.options(h.reference, h.at)
}

// firstOption gives the name of a list's first option, which often stands for a label: "Month", "Select a country".
func (k *walk) firstOption(list node) string {
	if len(list.children) == 0 {
		return ""
	}
	first := k.describeIf(anyState, list.children[0])
	if first.isOption() {
		return first.name
	}
	return k.firstOption(first) // the menu, or a group in it
}

func (n node) isOption() bool {
	return roles[n.role] == desktop.MenuItem || roles[n.role] == desktop.Item
}

func (k *walk) options(list reference, at place) []desktop.Element {
	return slices.Concat(each(k.children(list), func(r reference) []desktop.Element {
		n := k.describeIf(anyState, r)
		if !n.isOption() && n.role != roleSpinButton {
			return k.options(r, at) // the menu, or a group in it
		}
		e, _ := k.element(n, at)
		return []desktop.Element{e}
	})...)
}

func (h *handle) request(ctx context.Context, method string, args ...any) (isTaken bool) {
	k, end := h.begin(ctx)
	defer end()
	ask(k, h.reference, &isTaken, method, args...)()
	return isTaken
}

func (h *handle) Reveal(ctx context.Context) bool {
	const anywhere = uint32(6)
	return h.request(ctx, "org.a11y.atspi.Component.ScrollTo", anywhere)
}

func (h *handle) Focus(ctx context.Context) bool {
	return h.request(ctx, "org.a11y.atspi.Component.GrabFocus")
}

// presses are the names of actions that do what a click would.
var presses = strings.Fields("click press activate jump check uncheck toggle select open")

func (h *handle) Press(ctx context.Context) bool {
	k, end := h.begin(ctx)
	defer end()
	return slices.Contains(presses, k.firstAction(h.reference)) && h.request(ctx, "org.a11y.atspi.Action.DoAction", int32(0))
}

func (h *handle) SetValue(ctx context.Context, value float64) bool {
	k, end := h.begin(ctx)
	defer end()
	const set = "org.freedesktop.DBus.Properties.Set"
	if h.conn.Object(h.Bus, h.Path).CallWithContext(k.ctx, set, 0, values, "CurrentValue", dbus.MakeVariant(value)).Err != nil {
		return false
	}
	return desktop.Await(k.ctx, patience/4, func() bool { return float32(k.value(h.reference)) == float32(value) })
}
