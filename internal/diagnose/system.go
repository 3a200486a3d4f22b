package diagnose

import (
	"fmt"

	"github.com/shirou/gopsutil/v4/host"

	"jarvis/installer/engines"
)

// System describes the machine for a bug report, with nothing that tells it from others of its kind.
func System() string {
	name, _, version, _ := host.PlatformInformation() // what is not known stays empty
	route := "no"
	if found, err := engines.Find(); err == nil {
		route = string(found.Route)
	}
	return fmt.Sprintf("%s %s, %s, %s engines", name, version, desktopName(), route)
}
