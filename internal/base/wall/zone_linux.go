package wall

import (
	"os"
	"time"
)

func zone() *time.Location {
	data, _ := os.ReadFile("/etc/localtime")
	location, err := time.LoadLocationFromTZData("Local", data)
	if _, fixed := os.LookupEnv("TZ"); fixed || err != nil {
		return time.Local
	}
	return location
}
