package listen

import (
	"strings"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

var listening = lang.Merge[struct {
	Greetings   lang.List
	AppVerbs    lang.List `toml:"app_verbs"`
	Hesitations lang.List
}]("listening")

var fillers = spoken.Words(strings.Join(listening.Hesitations.Items, " "))
