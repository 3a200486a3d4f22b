// Package entry writes Jarvis's freedesktop.org desktop entry.
package entry

import "strings"

// ID is the application's id, and File the entry's name.
const (
	ID   = "local.jarvis.Jarvis" // GNOME takes only a dotted one
	File = ID + ".desktop"
)

// Exec has two layers of escapes: that of a quoted argument, and that of any string in the file.
var escapes = strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`)

// Text is the entry that starts program.
func Text(program string) []byte {
	return []byte(`[Desktop Entry]
Type=Application
Name=Jarvis
GenericName=Voice assistant
Comment=Work the computer by talking to it
Exec="` + escapes.Replace(program) + `"
Icon=audio-input-microphone
Categories=Utility;Accessibility;
`)
}
