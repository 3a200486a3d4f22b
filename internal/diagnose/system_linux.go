package diagnose

import (
	"cmp"
	"os"
)

func isWine() bool { return false }

func desktopName() string {
	return cmp.Or(os.Getenv("XDG_CURRENT_DESKTOP"), "an unnamed desktop") + " on " + cmp.Or(os.Getenv("XDG_SESSION_TYPE"), "x11")
}
