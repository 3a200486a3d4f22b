package tray

import (
	"encoding/binary"
	"errors"
	"os"
	"unsafe"

	"fyne.io/systray"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// mnemonic marks a menu item's shortcut letter, unless it is doubled.
const mnemonic = "&"

// hasButtons says whether a notice can.
const hasButtons = false

var (
	findWindowEx    = windows.NewLazySystemDLL("user32.dll").NewProc("FindWindowExW")
	shellNotifyIcon = windows.NewLazySystemDLL("shell32.dll").NewProc("Shell_NotifyIconW")
)

// iconFile wraps a PNG as an .ico with one picture.
func iconFile(png []byte) []byte {
	header := []byte{0, 0, 1, 0, 1, 0, iconSize, iconSize, 0, 0, 1, 0, 32, 0}
	header = binary.LittleEndian.AppendUint32(header, uint32(len(png)))
	return append(binary.LittleEndian.AppendUint32(header, uint32(len(header)+4)), png...)
}

func canStart() bool { return true }

// withIcon keeps the icon while work runs.
func withIcon(work func()) {
	systray.Run(func() {
		go func() {
			defer systray.Quit()
			work()
		}()
	}, nil)
}

// Available says why no icon can be seen, if none can.
func Available() error { return nil }

// notifyIconData is NOTIFYICONDATAW, with the fields that a balloon needs.
type notifyIconData struct {
	size      uint32
	window    windows.HWND
	id, flags uint32
	_         uint32
	_         windows.Handle
	_         [128]uint16
	_, _      uint32
	text      [256]uint16
	_         uint32
	title     [64]uint16
	_         uint32
	_         windows.GUID
	_         windows.Handle
}

// Notify shows a balloon on the icon, which Windows presents as a toast. Before there is an icon it shows a message box.
func Notify(title, text string) {
	const systrayIconID, modify, balloon = 100, 1, 0x10
	if text == "" { // an empty text would take the balloon away
		title, text = "Jarvis", title
	}
	wideTitle, _ := windows.UTF16FromString(title) // a text with a NUL in it is shown empty
	wideText, _ := windows.UTF16FromString(text)
	data := notifyIconData{window: iconWindow(), id: systrayIconID, flags: balloon}
	if data.window == 0 {
		_, _ = windows.MessageBox(0, unsafe.SliceData(wideText), unsafe.SliceData(wideTitle), windows.MB_ICONWARNING)
		return
	}
	data.size = uint32(unsafe.Sizeof(data))
	copy(data.title[:len(data.title)-1], wideTitle)
	copy(data.text[:len(data.text)-1], wideText)
	_, _, _ = shellNotifyIcon.Call(modify, uintptr(unsafe.Pointer(&data)))
}

// TryNotice says why no notice can be shown, if none can.
func TryNotice() error {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\PushNotifications`, registry.QUERY_VALUE)
	if err == nil {
		defer key.Close()
		if on, _, err := key.GetIntegerValue("ToastEnabled"); err == nil && on == 0 {
			return errors.New("notifications are turned off, under Settings, System, Notifications")
		}
	}
	return shellNotifyIcon.Find()
}

// post shows a plain notice, since a balloon can neither stay nor have buttons. The menu has the same choices.
func post(title, text string, _ []button) (remove func()) {
	go Notify(title, text)
	return func() {}
}

// iconWindow finds the hidden window that systray made in this process.
func iconWindow() windows.HWND {
	class, _ := windows.UTF16PtrFromString("SystrayClass")
	for window := uintptr(0); ; {
		window, _, _ = findWindowEx.Call(0, window, uintptr(unsafe.Pointer(class)), 0)
		var pid uint32
		_, _ = windows.GetWindowThreadProcessId(windows.HWND(window), &pid)
		if window == 0 || int(pid) == os.Getpid() {
			return windows.HWND(window)
		}
	}
}
