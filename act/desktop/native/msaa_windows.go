package native

import (
	"image"
	"unsafe"

	"github.com/go-ole/go-ole"
	"golang.org/x/sys/windows"

	"jarvis/act/desktop"
	"jarvis/internal/os/com"
)

var (
	oleacc                     = windows.NewLazySystemDLL("oleacc.dll")
	accessibleObjectFromWindow = oleacc.NewProc("AccessibleObjectFromWindow")
	accessibleChildren         = oleacc.NewProc("AccessibleChildren")
	accessibleID               = ole.NewGUID("{618736E0-3C3D-11CF-810C-00AA00389B71}")

	accessibleRoles = map[int64]desktop.Role{
		0x0c: "menu item", 0x19: "column", 0x1d: "item", 0x1e: "link", 0x22: "item", 0x24: "item", 0x25: "tab", 0x29: desktop.Label,
		0x2a: desktop.Field, 0x2b: "button", 0x2c: "checkbox", 0x2d: "option", 0x2e: "choice", 0x33: "slider",
	}
)

// accessibleTree walks a window's IAccessible objects.
func accessibleTree(window uintptr) []desktop.Element {
	var root *com.Object
	call(accessibleObjectFromWindow, window, 0, uintptr(unsafe.Pointer(accessibleID)), uintptr(unsafe.Pointer(&root)))
	if root == nil {
		return nil
	}
	defer root.Release()
	budget := desktop.MaxElements
	return walkAccessible(root, 0, &budget)
}

// walkAccessible describes an object, or one of its simple children, and all below it.
func walkAccessible(object *com.Object, child int64, budget *int) (elements []desktop.Element) {
	const (
		getName, getValue, getRole, getState, location = 10, 11, 13, 14, 22
		focused, hidden, protected                     = 0x4, 0x18000, 0x20000000
		unavailable, on                                = 0x1, 0x1a // selected, pressed or checked
	)
	id := ole.NewVariant(ole.VT_I4, child)
	number := func(method int) int64 {
		var v ole.VARIANT
		_ = object.Call(method, uintptr(unsafe.Pointer(&id)), uintptr(unsafe.Pointer(&v))) // a failure leaves it empty
		_, n := unpack(&v)
		return n
	}
	text := func(method int) string {
		v := ole.VARIANT{VT: ole.VT_BSTR}
		_ = object.Call(method, uintptr(unsafe.Pointer(&id)), uintptr(unsafe.Pointer(&v.Val)))
		s, _ := unpack(&v)
		return s
	}
	state := number(getState)
	*budget--
	if *budget < 0 || state&hidden != 0 {
		return nil
	}
	var x, y, width, height int32
	locate := func() error {
		return object.Call(location, uintptr(unsafe.Pointer(&x)), uintptr(unsafe.Pointer(&y)),
			uintptr(unsafe.Pointer(&width)), uintptr(unsafe.Pointer(&height)), uintptr(unsafe.Pointer(&id)))
	}
	role, known := accessibleRoles[number(getRole)]
	if known && locate() == nil {
		bounds := image.Rect(int(x), int(y), int(x+width), int(y+height))
		e := desktop.Element{Role: role, Name: text(getName), Bounds: bounds, Focused: state&focused != 0}
		e.Disabled, e.Checked = state&unavailable != 0, state&on != 0
		if keep(&e, state&protected != 0, func() string { return text(getValue) }) {
			elements = append(elements, e)
		}
	}
	if child != 0 {
		return elements
	}
	return append(elements, walkChildren(object, budget)...)
}

func walkChildren(object *com.Object, budget *int) (elements []desktop.Element) {
	const queryInterface, childCount = 0, 8
	var count int32
	if object.Call(childCount, uintptr(unsafe.Pointer(&count))) != nil || count <= 0 {
		return nil
	}
	children := make([]ole.VARIANT, min(count, desktop.MaxElements))
	call(accessibleChildren, uintptr(unsafe.Pointer(object)), 0, uintptr(len(children)),
		uintptr(unsafe.Pointer(&children[0])), uintptr(unsafe.Pointer(&count)))
	for _, c := range children {
		if dispatch := c.ToIDispatch(); dispatch != nil {
			inner, err := (*com.Object)(unsafe.Pointer(dispatch)).Get(queryInterface, uintptr(unsafe.Pointer(accessibleID)))
			if err == nil {
				elements = append(elements, walkAccessible(inner, 0, budget)...)
				inner.Release()
			}
			dispatch.Release()
		} else if c.VT == ole.VT_I4 {
			elements = append(elements, walkAccessible(object, int64(int32(c.Val)), budget)...)
		}
	}
	return elements
}
