package native

import "jarvis/act/desktop"

const vkLeft, vkRight = 0x25, 0x27

// StepWorkspace implements desktop.Spaces by the system's keys, since Windows publishes no call for it.
func (winDesktop) StepWorkspace(forward bool) error {
	tap(vkControl, vkLeftWin, map[bool]uint16{false: vkLeft, true: vkRight}[forward])
	return nil
}

// MoveToMonitor implements desktop.Spaces. The system's keys also fit the window to that monitor's scale.
func (d winDesktop) MoveToMonitor(w desktop.Window) error {
	_, err := desktop.OnNextMonitor(d, w)
	if err == nil {
		tap(vkLeftWin, vkShift, vkRight)
	}
	return err
}
