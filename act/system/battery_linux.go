package system

import (
	"cmp"
	"io/fs"
	"os"
	"strconv"
	"strings"
)

func readBattery() (*battery, error) { return batteryIn(os.DirFS("/sys/class/power_supply")), nil }

// batteryIn combines the machine's own batteries by their sizes. A mouse's or a headset's is not one of them.
func batteryIn(supplies fs.FS) *battery {
	var b battery
	var charge, size float64
	entries, _ := fs.ReadDir(supplies, ".") // no folder, no battery
	for _, entry := range entries {
		read := func(name string) string {
			data, _ := fs.ReadFile(supplies, entry.Name()+"/"+name)
			return strings.TrimSpace(string(data))
		}
		percent, err := strconv.ParseFloat(read("capacity"), 64)
		if err != nil || read("type") != "Battery" || read("scope") == "Device" {
			continue
		}
		full, _ := strconv.ParseFloat(cmp.Or(read("energy_full"), read("charge_full")), 64)
		full = max(full, 1)
		first := size == 0
		charge, size = charge+percent*full, size+full
		status := read("status")
		b.charging = b.charging || status == "Charging"
		b.plugged = (b.plugged || first) && status != "Discharging"
	}
	if size == 0 {
		return nil
	}
	b.percent = int(charge/size + 0.5)
	return &b
}
