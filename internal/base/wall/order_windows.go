package wall

import (
	"strings"

	"golang.org/x/sys/windows/registry"
)

// MonthFirst reports whether the user's region writes a date's month before its day.
func MonthFirst() bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Control Panel\International`, registry.QUERY_VALUE)
	if err != nil {
		return false
	}
	defer key.Close()
	format, _, _ := key.GetStringValue("sShortDate") // without one, the day comes first
	return strings.Index(format, "M") < strings.Index(format, "d")
}
