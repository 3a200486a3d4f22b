package system

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var getSystemPowerStatus = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetSystemPowerStatus")

func readBattery() (*battery, error) {
	const charging, absent, unknown = 8, 128, 255
	var status struct {
		line, flags, percent, _ byte
		_, _                    uint32
	}
	ok, _, err := getSystemPowerStatus.Call(uintptr(unsafe.Pointer(&status)))
	if ok == 0 {
		return nil, replies.Say("battery.unread").Because(err).Err()
	}
	if status.flags&absent != 0 || status.percent == unknown {
		return nil, nil
	}
	return &battery{percent: int(status.percent), charging: status.flags&charging != 0, plugged: status.line == 1}, nil
}
