package engines

import (
	"os"
	"path/filepath"
	"strings"
)

// Program returns the file that starts this program once more.
func Program() string {
	program, err := os.Executable()
	if err != nil || strings.HasPrefix(filepath.Base(program), "ld-linux") { // a package's launcher gives its own path
		return os.Args[0]
	}
	return program
}

// Launcher returns the file that a shortcut runs to start the tray program.
func Launcher() string {
	quiet := filepath.Join(filepath.Dir(Program()), "jarvisw.exe")
	if _, err := os.Stat(quiet); err == nil {
		return quiet
	}
	return Program()
}
