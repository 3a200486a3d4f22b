package engines

import (
	"fmt"
	"slices"
)

// runtimeVersion is that of Microsoft's C++ runtime, such as 14.40.33810. It is zero if there is none.
type runtimeVersion [3]int

// leastRuntime is the oldest that the engines run on. With an older one they crash at their first lock.
var leastRuntime = runtimeVersion{14, 40}

func (v runtimeVersion) isBefore(other runtimeVersion) bool {
	return slices.Compare(v[:], other[:]) < 0
}

// chooseRuntime reports whether the system's copy is to serve, and not the one beside the engines.
func chooseRuntime(own, system runtimeVersion) (takesSystems bool, err error) {
	newest := own
	if takesSystems = own.isBefore(system); takesSystems {
		newest = system
	}
	if newest != (runtimeVersion{}) && newest.isBefore(leastRuntime) {
		return false, replies.Say("old_runtime").Text("version", fmt.Sprintf("%d.%d", newest[0], newest[1])).Err()
	}
	return takesSystems, nil
}
