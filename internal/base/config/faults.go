package config

import (
	"fmt"
	"strings"

	"jarvis/internal/base/tomlfault"
)

// ValueError is a new value that is refused.
type ValueError struct{ Key, Problem string }

func (e ValueError) Error() string { return e.Key + " " + e.Problem }

// Brief is for a form, which shows it beside the value.
func (e ValueError) Brief() string { return "That " + strings.TrimSuffix(e.Problem, ".") + "." }

func inFile(place, format string, args ...any) error {
	const advice = "To mend it, choose “Settings” in the tray menu"
	return tomlfault.Placed{Place: place, File: "The settings file", Problem: fmt.Sprintf(format, args...), Advice: advice}
}
