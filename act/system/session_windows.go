package system

import (
	"context"
	"fmt"
	"math"
	"unsafe"

	"golang.org/x/sys/windows"

	"jarvis/internal/os/com"
)

var (
	user32          = windows.NewLazySystemDLL("user32.dll")
	lockWorkStation = user32.NewProc("LockWorkStation")
	postMessage     = user32.NewProc("PostMessageW")
)

// withVolume calls f with the default speaker's IAudioEndpointVolume.
func withVolume(f func(volume *com.Object) error) error {
	return com.WithAudioDevice(0, "{5CDF2C82-841E-4546-9722-0CF74078229A}", f)
}

// The methods of IAudioEndpointVolume.
const setScalar, getScalar, setMute, getMute = 7, 9, 14, 15

func readLoudness(context.Context) (l loudness, err error) {
	err = withVolume(func(volume *com.Object) error {
		var level float32
		var muted int32
		err := volume.Call(getScalar, uintptr(unsafe.Pointer(&level)))
		if err == nil {
			err = volume.Call(getMute, uintptr(unsafe.Pointer(&muted)))
		}
		l = loudness{int(level*100 + 0.5), muted != 0}
		return err
	})
	return l, err
}

func setLoudness(_ context.Context, l loudness) error {
	return withVolume(func(volume *com.Object) error {
		var muted uintptr
		if l.Muted {
			muted = 1
		}
		// Go puts the first four arguments of a call in the floating-point registers as well.
		if err := volume.Call(setScalar, uintptr(math.Float32bits(float32(l.Percent)/100)), 0); err != nil {
			return err
		}
		return volume.Call(setMute, muted, 0)
	})
}

// controlMedia sends an application command, which unlike the media key tells play from pause. The shell passes it to the player.
func controlMedia(_ context.Context, action string) error {
	const wmAppCommand = 0x319
	command := map[string]uintptr{"play": 46, "pause": 47, "next": 11, "previous": 12}[action]
	shell := uintptr(windows.GetShellWindow())
	if ok, _, err := postMessage.Call(shell, wmAppCommand, shell, command<<16); ok == 0 {
		return fmt.Errorf("the player could not be reached: %w", err)
	}
	return nil
}

func lockScreen(context.Context) error {
	if ok, _, err := lockWorkStation.Call(); ok == 0 {
		return fmt.Errorf("the screen could not be locked: %w", err)
	}
	return nil
}
