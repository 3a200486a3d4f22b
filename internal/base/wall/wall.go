// Package wall tells the time in the zone that the system has now. Go's own time.Local is the one that it had at the start.
package wall

import "time"

// Now is the time on the user's clock.
func Now() time.Time { return time.Now().In(zone()) }
