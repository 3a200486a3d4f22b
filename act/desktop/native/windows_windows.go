package native

import (
	"image"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"

	"jarvis/act/desktop"
)

var (
	getWindowText       = user32.NewProc("GetWindowTextW")
	getWindowRect       = user32.NewProc("GetWindowRect")
	getWindowLong       = user32.NewProc("GetWindowLongW")
	isIconic            = user32.NewProc("IsIconic")
	showWindow          = user32.NewProc("ShowWindowAsync")
	setForegroundWindow = user32.NewProc("SetForegroundWindow")
	attachThreadInput   = user32.NewProc("AttachThreadInput")
	postMessage         = user32.NewProc("PostMessageW")
	setWindowPos        = user32.NewProc("SetWindowPos")
	monitorFromWindow   = user32.NewProc("MonitorFromWindow")
	getMonitorInfo      = user32.NewProc("GetMonitorInfoW")
)

// collector is made once, since a program can only ever make so many callbacks.
var collector = sync.OnceValue(func() uintptr {
	return windows.NewCallback(func(id windows.HWND, all *[]windows.HWND) uintptr {
		*all = append(*all, id)
		return 1
	})
})

func (winDesktop) Windows() ([]desktop.Window, error) {
	const extendedStyle, toolWindow = ^uintptr(19), 0x80
	var ids []windows.HWND
	if err := windows.EnumWindows(collector(), unsafe.Pointer(&ids)); err != nil {
		return nil, err
	}
	var all []desktop.Window
	for _, id := range ids {
		var cloaked uint32 // a suspended Store app keeps an invisible window
		_ = windows.DwmGetWindowAttribute(id, windows.DWMWA_CLOAKED, unsafe.Pointer(&cloaked), 4)
		if !windows.IsWindowVisible(id) || cloaked != 0 || call(getWindowLong, uintptr(id), extendedStyle)&toolWindow != 0 {
			continue
		}
		if w := describe(id); w.Title != "" {
			all = append(all, w)
		}
	}
	return all, nil
}

func rectangle(r windows.Rect) image.Rectangle {
	return image.Rect(int(r.Left), int(r.Top), int(r.Right), int(r.Bottom))
}

func describe(id windows.HWND) desktop.Window {
	var text [1024]uint16
	var bounds windows.Rect
	var pid uint32
	call(getWindowText, uintptr(id), uintptr(unsafe.Pointer(&text)), uintptr(len(text)))
	call(getWindowRect, uintptr(id), uintptr(unsafe.Pointer(&bounds)))
	_, _ = windows.GetWindowThreadProcessId(id, &pid) // a window that has just closed is described as empty
	return desktop.Window{
		ID: uint64(id), Title: windows.UTF16ToString(text[:]), Program: programOf(pid), PID: int(pid),
		Bounds: rectangle(bounds), Minimised: call(isIconic, uintptr(id)) != 0,
	}
}

// programOf names a process by its executable. The name is empty if Windows does not tell.
func programOf(pid uint32) string {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return ""
	}
	defer windows.CloseHandle(process) //nolint:errcheck // a valid handle
	var path [1024]uint16
	size := uint32(len(path))
	if windows.QueryFullProcessImageName(process, 0, &path[0], &size) != nil {
		return ""
	}
	file := filepath.Base(windows.UTF16ToString(path[:]))
	return strings.TrimSuffix(file, filepath.Ext(file))
}

func (winDesktop) FocusedID() uint64 { return uint64(windows.GetForegroundWindow()) }

func (winDesktop) Focused() desktop.Window { return describe(windows.GetForegroundWindow()) }

// Focus joins the input of the window in front, since Windows lets only that one give the focus away.
func (winDesktop) Focus(w desktop.Window) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if call(isIconic, uintptr(w.ID)) != 0 {
		call(showWindow, uintptr(w.ID), windows.SW_RESTORE)
	}
	front, _ := windows.GetWindowThreadProcessId(windows.GetForegroundWindow(), nil)
	self := uintptr(windows.GetCurrentThreadId())
	call(attachThreadInput, self, uintptr(front), 1)
	defer call(attachThreadInput, self, uintptr(front), 0)
	call(setForegroundWindow, uintptr(w.ID))
	return nil
}

func (winDesktop) AskToClose(w desktop.Window) error {
	const wmClose = 0x10
	if call(postMessage, uintptr(w.ID), wmClose, 0, 0) == 0 {
		return replies.Say("administrator.closing").Err()
	}
	return nil
}

func (winDesktop) Arrange(w desktop.Window, layout desktop.Layout) error {
	const nearest, keepOrderAndDoNotWait = 2, 0x4004
	id := uintptr(w.ID)
	switch layout {
	case desktop.Minimise:
		call(showWindow, id, windows.SW_MINIMIZE)
		return nil
	case desktop.Maximise:
		call(showWindow, id, windows.SW_MAXIMIZE)
		return nil
	}
	var monitor struct {
		size        uint32
		whole, work windows.Rect
		_           uint32
	}
	monitor.size = uint32(unsafe.Sizeof(monitor))
	call(getMonitorInfo, call(monitorFromWindow, id, nearest), uintptr(unsafe.Pointer(&monitor)))
	area := layout.Half(rectangle(monitor.work))
	call(showWindow, id, windows.SW_RESTORE)
	x, y, width, height := uintptr(area.Min.X), uintptr(area.Min.Y), uintptr(area.Dx()), uintptr(area.Dy())
	if call(setWindowPos, id, 0, x, y, width, height, keepOrderAndDoNotWait) == 0 {
		return replies.Say("administrator.moving").Err()
	}
	return nil
}
