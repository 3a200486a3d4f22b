// Package autostart has the system start Jarvis when the user logs in.
package autostart

import "golang.org/x/sys/windows/registry"

const runKey, name = `Software\Microsoft\Windows\CurrentVersion\Run`, "Jarvis"

// Enabled reports whether Jarvis starts at login.
func Enabled() bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, runKey, registry.QUERY_VALUE)
	if err != nil {
		return false
	}
	defer key.Close()
	_, _, err = key.GetStringValue(name)
	return err == nil
}

// Set has program started at login, or no longer.
func Set(program string, on bool) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	if on {
		return key.SetStringValue(name, `"`+program+`"`)
	}
	if Enabled() {
		return key.DeleteValue(name)
	}
	return nil
}
