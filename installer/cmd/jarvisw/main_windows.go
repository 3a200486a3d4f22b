// Command jarvisw starts the tray program with no console window. Shortcuts run it, so that jarvis.exe can stay a console
// program, which a terminal waits for.
package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"

	_ "jarvis/installer/resources"
)

func main() {
	self, err := os.Executable()
	if err == nil {
		cmd := exec.Command(filepath.Join(filepath.Dir(self), "jarvis.exe"), os.Args[1:]...)
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
		err = cmd.Start()
	}
	if err != nil {
		text, title := windows.StringToUTF16Ptr(err.Error()), windows.StringToUTF16Ptr("Jarvis did not start")
		_, _ = windows.MessageBox(0, text, title, windows.MB_ICONERROR)
		os.Exit(1)
	}
}
