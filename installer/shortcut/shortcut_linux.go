// Package shortcut has a desktop run `jarvis talk` and `jarvis dictate` at a key, where it has no portal for global keys.
package shortcut

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/child"
	"jarvis/internal/base/keys"
)

const (
	schema = "org.gnome.settings-daemon.plugins.media-keys"
	folder = "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/jarvis-"
)

func gsettings(args ...string) (string, error) {
	out, err := child.Output(context.Background(), exec.Command("gsettings", args...))
	if err != nil {
		return "", fmt.Errorf("GNOME's settings cannot be reached: %w", err)
	}
	return string(out), nil
}

// listed returns the user's shortcuts, each in its quotes.
func listed() ([]string, error) {
	list, err := gsettings("get", schema, "custom-keybindings")
	return regexp.MustCompile(`'[^']*'`).FindAllString(list, -1), err
}

func isOurs(path string) bool { return strings.HasPrefix(path, "'"+folder) }

// InGnome reports whether Jarvis's shortcuts are among GNOME's.
func InGnome() bool {
	paths, _ := listed() // another desktop has none
	return slices.ContainsFunc(paths, isOurs)
}

// SetInGnome makes these, by verb, Jarvis's only shortcuts, and leaves the user's others alone.
func SetInGnome(program string, chords map[string]keys.Chord) error {
	paths, err := listed()
	if err != nil {
		return err
	}
	paths = slices.DeleteFunc(paths, isOurs)
	for verb, chord := range chords {
		path := folder + verb + "/"
		modifiers, key := chord.XKB()
		binding := "<" + strings.Join(modifiers, "><") + ">" + key
		for name, value := range map[string]string{"name": "Jarvis: " + verb, "command": command(program, verb), "binding": strings.TrimPrefix(binding, "<>")} {
			_, failure := gsettings("set", schema+".custom-keybinding:"+path, name, `"`+strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value)+`"`)
			err = errors.Join(err, failure)
		}
		paths = append(paths, "'"+path+"'")
	}
	if err == nil {
		_, err = gsettings("set", schema, "custom-keybindings", "["+strings.Join(paths, ", ")+"]")
	}
	return err
}

func command(program, verb string) string {
	quoted := "'" + strings.ReplaceAll(program, "'", `'\''`) + "' " + verb
	if home := os.Getenv("JARVIS_HOME"); home != "" {
		return "env JARVIS_HOME='" + strings.ReplaceAll(home, "'", `'\''`) + "' " + quoted
	}
	return quoted
}

// Advice says how the user adds the shortcut on this desktop.
func Advice(program string, chord keys.Chord) string {
	modifiers, key := chord.XKB()
	switch desktop := strings.ToLower(os.Getenv("XDG_CURRENT_DESKTOP")); {
	case strings.Contains(desktop, "gnome"):
		return "To add a GNOME shortcut, turn that on in the page's settings, or run `jarvis settings gnome_shortcut on`"
	case strings.Contains(desktop, "sway"):
		return fmt.Sprintf("Add this shortcut to Sway's config: bindsym %s exec %s", strings.Join(append(modifiers, key), "+"), command(program, "talk"))
	case strings.Contains(desktop, "hyprland"):
		return fmt.Sprintf("Add this shortcut to hyprland.conf: bind = %s, %s, exec, %s", strings.Join(modifiers, " "), key, command(program, "talk"))
	}
	return "In your desktop's keyboard settings, add a shortcut that runs: " + command(program, "talk")
}
