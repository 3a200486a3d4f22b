package wall

import (
	"time"

	"golang.org/x/sys/windows"
)

func zone() *time.Location {
	const standard, daylight = 1, 2
	var info windows.Timezoneinformation
	state, err := windows.GetTimeZoneInformation(&info)
	if err != nil {
		return time.Local
	}
	minutes := info.Bias + map[uint32]int32{standard: info.StandardBias, daylight: info.DaylightBias}[state]
	return time.FixedZone("Local", -60*int(minutes))
}
