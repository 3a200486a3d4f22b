package verbs

import (
	"maps"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"jarvis/act/desktop"
)

// section is one of keys.toml, which explains it.
type section struct {
	System, Kind string
	Program      *regexp.Regexp
	Alone        bool
	Keys         map[string]string
}

var sections = sync.OnceValue(func() []section {
	var file struct{ Section []section }
	text, _ := texts.ReadFile("keys.toml")
	if err := toml.Unmarshal(text, &file); err != nil { // it is built in and tested
		panic(err)
	}
	return file.Section
})

// KeysIn gives the keys of each verb that a window's program has. A terminal may also be a part of the window.
func KeysIn(w desktop.Window, focused desktop.Element) map[string]string {
	return keysOn(runtime.GOOS, w, focused)
}

func keysOn(system string, w desktop.Window, focused desktop.Element) map[string]string {
	isKind := map[string]bool{"": true, "browser": w.IsBrowser(), "terminal": w.IsTerminal() || focused.Role == desktop.Terminal}
	all := map[string]string{}
	for _, s := range sections() {
		isOtherProgram := s.Program != nil && !s.Program.MatchString(strings.ToLower(w.Program))
		if !isKind[s.Kind] || (s.System != "" && s.System != system) || isOtherProgram {
			continue
		}
		if s.Alone {
			clear(all)
		}
		maps.Copy(all, s.Keys)
	}
	maps.DeleteFunc(all, func(_, keys string) bool { return keys == "" })
	return all
}
