package native

import (
	"context"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/go-ole/go-ole"
	"golang.org/x/sys/windows"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/os/com"
)

func (d winDesktop) Elements(ctx context.Context, w desktop.Window) []desktop.Element {
	return slices.DeleteFunc(d.Survey(ctx, w, desktop.InView), func(e desktop.Element) bool {
		return e.Name == "" && e.Role != desktop.Field && e.Role != desktop.Password
	})
}

// Survey implements desktop.Surveyor.
func (winDesktop) Survey(ctx context.Context, w desktop.Window, reach desktop.Reach) []desktop.Element {
	elements := wholeTree(ctx, w)
	for i := range elements {
		elements[i].View = w.Bounds
	}
	return slices.DeleteFunc(elements, func(e desktop.Element) bool { return e.Hidden && reach == desktop.InView })
}

// wholeTree asks UI Automation, and MSAA if that gives nothing. A program that hangs is left behind after two seconds.
func wholeTree(ctx context.Context, w desktop.Window) []desktop.Element {
	result := make(chan []desktop.Element, 1)
	go func() {
		var elements []desktop.Element
		_ = com.Do(func() (err error) { // a program without a tree gives no elements
			elements, err = automationTree(uintptr(w.ID))
			if len(elements) == 0 {
				elements = accessibleTree(uintptr(w.ID))
			}
			return err
		})
		result <- elements
	}()
	select {
	case elements := <-result:
		return elements
	case <-ctx.Done():
	case <-time.After(2 * time.Second):
	}
	return nil
}

// keep completes an element, and says whether it is worth listing.
func keep(e *desktop.Element, password bool, value func() string) bool {
	e.Name = desktop.WithoutIcons(e.Name)
	if password {
		e.Role = desktop.Password
	} else if e.Role == desktop.Field {
		e.Text = act.Shorten(value(), desktop.MaxText)
	}
	return (e.Hidden || !e.Bounds.Empty()) && (e.Name != "" || e.Role != desktop.Label)
}

var controlTypes = map[int64]desktop.Role{
	50000: "button", 50002: "checkbox", 50003: "choice", 50004: desktop.Field,
	50005: "link", 50007: "item", 50011: "menu item", 50013: "option", 50015: "slider", 50019: "tab",
	50020: desktop.Label, 50024: "item", 50029: "item", 50030: desktop.Field, 50031: "button", 50035: desktop.Column,
}

// automationTree fetches the whole window with all the properties that are needed, in one call to its program.
func automationTree(window uintptr) (elements []desktop.Element, err error) {
	const (
		elementFromHandle, controlViewCondition, createCacheRequest = 6, 18, 20 // IUIAutomation
		findAllBuildCache, cachedProperty, cachedBounds             = 8, 12, 75 // IUIAutomationElement
		addProperty, length, elementAt, descendants                 = 3, 3, 4, 4

		bounds, controlType, name, hasFocus, isPassword, isOffscreen, value = 30001, 30003, 30005, 30008, 30019, 30022, 30045
		isEnabled, isSelected, toggleState, document                        = 30010, 30079, 30086, 50030
	)
	automation, err := com.Create("{FF48DBA4-60EF-4201-AA87-54103EEF594E}", "{30CBE57D-D9D0-452A-AB13-7AC5AC4825EE}")
	if err != nil {
		return nil, err
	}
	held := []*com.Object{automation}
	defer func() {
		for _, object := range held {
			object.Release()
		}
	}()
	get := func(from *com.Object, method int, args ...uintptr) (object *com.Object) {
		if err != nil {
			return nil
		}
		object, err = from.Get(method, args...)
		if err == nil {
			held = append(held, object)
		}
		return object
	}
	root := get(automation, elementFromHandle, window)
	condition := get(automation, controlViewCondition)
	cache := get(automation, createCacheRequest)
	properties := []uintptr{bounds, controlType, name, hasFocus, isPassword, isOffscreen, value, isEnabled, isSelected, toggleState}
	for _, property := range properties {
		if err == nil {
			err = cache.Call(addProperty, property)
		}
	}
	found := get(root, findAllBuildCache, descendants, uintptr(unsafe.Pointer(condition)), uintptr(unsafe.Pointer(cache)))
	var count int32
	if err == nil {
		err = found.Call(length, uintptr(unsafe.Pointer(&count)))
	}
	for i := range min(count, desktop.MaxElements) {
		item := get(found, elementAt, uintptr(i))
		var box windows.Rect
		if err != nil || item.Call(cachedBounds, uintptr(unsafe.Pointer(&box))) != nil {
			continue
		}
		read := func(property uintptr) (text string, number int64) {
			var v ole.VARIANT
			if item.Call(cachedProperty, property, uintptr(unsafe.Pointer(&v))) != nil {
				return "", 0
			}
			return unpack(&v)
		}
		number := func(property uintptr) int64 {
			_, n := read(property)
			return n
		}
		text := func(property uintptr) string {
			s, _ := read(property)
			return s
		}
		role, known := controlTypes[number(controlType)]
		e := desktop.Element{Role: role, Name: text(name), Bounds: rectangle(box), Focused: number(hasFocus) != 0}
		e.Hidden, e.Disabled = number(isOffscreen) != 0, number(isEnabled) == 0
		e.Checked = number(toggleState) == 1 || number(isSelected) != 0
		e.Multiline = number(controlType) == document || strings.Contains(text(value), "\n")
		if known && keep(&e, number(isPassword) != 0, func() string { return text(value) }) {
			elements = append(elements, e)
		}
	}
	return elements, err
}

// unpack takes the text or the number out of a variant, and frees it.
func unpack(v *ole.VARIANT) (text string, number int64) {
	defer v.Clear() //nolint:errcheck // a variant that COM has filled
	switch v.VT {
	case ole.VT_I4:
		return "", int64(int32(v.Val))
	case ole.VT_BOOL:
		return "", int64(int16(v.Val))
	}
	return v.ToString(), 0
}

// Automation says why UI Automation cannot be used, if it cannot.
func Automation() error {
	return com.Do(func() error {
		_, err := automationTree(uintptr(windows.GetForegroundWindow()))
		return err
	})
}
