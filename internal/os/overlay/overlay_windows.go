package overlay

import (
	"fmt"
	"image"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	user32              = windows.NewLazySystemDLL("user32.dll")
	createWindow        = user32.NewProc("CreateWindowExW")
	destroyWindow       = user32.NewProc("DestroyWindow")
	updateLayeredWindow = user32.NewProc("UpdateLayeredWindow")
	getMessage          = user32.NewProc("GetMessageW")
	dispatchMessage     = user32.NewProc("DispatchMessageW")
	postMessage         = user32.NewProc("PostMessageW")
	showWindow          = user32.NewProc("ShowWindow")

	gdi32            = windows.NewLazySystemDLL("gdi32.dll")
	createDC         = gdi32.NewProc("CreateCompatibleDC")
	createDIBSection = gdi32.NewProc("CreateDIBSection")
	selectObject     = gdi32.NewProc("SelectObject")
	deleteObject     = gdi32.NewProc("DeleteObject")
	deleteDC         = gdi32.NewProc("DeleteDC")
)

// call is for the functions whose only sign of failure is their result.
//
//go:uintptrescapes
func call(proc *windows.LazyProc, args ...uintptr) uintptr {
	result, _, _ := proc.Call(args...)
	return result
}

// window is a layered one, on a thread that serves its messages until it is removed.
type window struct {
	id   uintptr
	gone chan struct{}
}

// goAway is the first message that is a program's own.
const goAway = 0x8000

func (w *window) remove() {
	call(postMessage, w.id, goAway, 0, 0)
	<-w.gone
}

func (w *window) paint(whole image.Rectangle, pieces []*image.RGBA) error {
	runtime.LockOSThread() // Windows frees a device context only for the thread that got it
	defer runtime.UnlockOSThread()
	return paint(w.id, whole, pieces)
}

func show(whole image.Rectangle, pieces []*image.RGBA) (*window, error) {
	w, made := &window{gone: make(chan struct{})}, make(chan error)
	go func() {
		runtime.LockOSThread()
		defer close(w.gone)
		var err error
		w.id, err = create(whole, pieces)
		defer call(destroyWindow, w.id)
		made <- err
		var message struct {
			window uintptr
			kind   uint32
			_      [5]uintptr
		}
		for err == nil && int32(call(getMessage, uintptr(unsafe.Pointer(&message)), 0, 0, 0)) > 0 && message.kind != goAway {
			call(dispatchMessage, uintptr(unsafe.Pointer(&message)))
		}
	}()
	if err := <-made; err != nil {
		return nil, err
	}
	return w, nil
}

func create(whole image.Rectangle, pieces []*image.RGBA) (uintptr, error) {
	const topmost, transparent, tool, layered, noActivate, popup = 0x8, 0x20, 0x80, 0x80000, 0x8000000, 0x80000000
	class, _ := windows.UTF16PtrFromString("Static")
	window, _, err := createWindow.Call(topmost|transparent|tool|layered|noActivate, uintptr(unsafe.Pointer(class)), 0, popup,
		0, 0, 0, 0, 0, 0, 0, 0)
	if window == 0 {
		return 0, fmt.Errorf("no window could be made: %w", err)
	}
	if err := paint(window, whole, pieces); err != nil {
		return window, err
	}
	call(showWindow, window, windows.SW_SHOWNOACTIVATE)
	return window, nil
}

func paint(window uintptr, whole image.Rectangle, pieces []*image.RGBA) error {
	header := struct {
		size, width, height int32
		planes, bits        uint16
		_                   [6]uint32
	}{size: 40, width: int32(whole.Dx()), height: -int32(whole.Dy()), planes: 1, bits: 32} // the top row first
	dc := call(createDC, 0)
	defer call(deleteDC, dc)
	var first *byte
	bitmap, _, err := createDIBSection.Call(dc, uintptr(unsafe.Pointer(&header)), 0, uintptr(unsafe.Pointer(&first)), 0, 0)
	if bitmap == 0 {
		return fmt.Errorf("no picture could be made: %w", err)
	}
	defer call(deleteObject, bitmap)
	defer call(selectObject, dc, call(selectObject, dc, bitmap))
	pixels := unsafe.Slice(first, 4*whole.Dx()*whole.Dy())
	for _, piece := range pieces {
		for y := piece.Rect.Min.Y; y < piece.Rect.Max.Y; y++ {
			copy(pixels[4*((y-whole.Min.Y)*whole.Dx()+piece.Rect.Min.X-whole.Min.X):], blueFirst(piece, y, y+1))
		}
	}
	const byAlpha = 2
	at, size := [2]int32{int32(whole.Min.X), int32(whole.Min.Y)}, [2]int32{header.width, -header.height}
	origin, blend := [2]int32{}, [4]byte{0, 0, 0xff, 1}
	isDone, _, err := updateLayeredWindow.Call(window, 0, uintptr(unsafe.Pointer(&at)), uintptr(unsafe.Pointer(&size)),
		dc, uintptr(unsafe.Pointer(&origin)), 0, uintptr(unsafe.Pointer(&blend)), byAlpha)
	if isDone == 0 {
		return fmt.Errorf("the window could not be drawn: %w", err)
	}
	return nil
}
