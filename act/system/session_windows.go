package system

import (
	"context"

	"golang.org/x/sys/windows"
)

var (
	user32          = windows.NewLazySystemDLL("user32.dll")
	lockWorkStation = user32.NewProc("LockWorkStation")
	postMessage     = user32.NewProc("PostMessageW")
)

var noSpeaker = replies.Say("volume.no_speaker")

// controlMedia sends an application command, which unlike the media key tells play from pause. The shell passes it to the player.
func controlMedia(_ context.Context, action string) error {
	const wmAppCommand = 0x319
	command := map[string]uintptr{"play": 46, "pause": 47, "next": 11, "previous": 12}[action]
	shell := uintptr(windows.GetShellWindow())
	ok, _, err := postMessage.Call(shell, wmAppCommand, shell, command<<16)
	if ok == 0 {
		return replies.Say("media.unreached").Because(err).Err()
	}
	return nil
}

func lockScreen(context.Context) error {
	if ok, _, err := lockWorkStation.Call(); ok == 0 {
		return replies.Say("lock.failed").Because(err).Err()
	}
	return nil
}
