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
		err = errors.Join(err, describe(path, "Jarvis: "+verb, command(program, verb), binding(chord)))
		paths = append(paths, "'"+path+"'")
	}
	if err != nil {
		return err
	}
	_, err = gsettings("set", schema, "custom-keybindings", "["+strings.Join(paths, ", ")+"]")
	return err
}

var variantEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// describe writes the shortcut at a path, which takes effect once that path is listed.
func describe(path, name, command, binding string) error {
	set := func(key, value string) error {
		_, err := gsettings("set", schema+".custom-keybinding:"+path, key, `"`+variantEscapes.Replace(value)+`"`)
		return err
	}
	return errors.Join(set("name", name), set("command", command), set("binding", binding))
}

// binding writes a chord as GNOME does: each modifier in angle brackets, and then the key.
func binding(chord keys.Chord) string {
	modifiers, key := chord.XKB()
	if len(modifiers) == 0 {
		return key
	}
	return "<" + strings.Join(modifiers, "><") + ">" + key
}

func command(program, verb string) string {
	line := quote(program) + " " + verb
	if home := os.Getenv("JARVIS_HOME"); home != "" {
		return "env JARVIS_HOME=" + quote(home) + " " + line
	}
	return line
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// Advice says how the user adds the shortcut on this desktop.
func Advice(program string, chord keys.Chord) string {
	modifiers, key := chord.XKB()
	talk := command(program, "talk")
	switch desktop := strings.ToLower(os.Getenv("XDG_CURRENT_DESKTOP")); {
	case strings.Contains(desktop, "gnome"):
		return "To add a GNOME shortcut, turn that on in the page's settings"
	case strings.Contains(desktop, "sway"):
		return fmt.Sprintf("Add this shortcut to Sway's config: bindsym %s exec %s", strings.Join(append(modifiers, key), "+"), talk)
	case strings.Contains(desktop, "hyprland"):
		return fmt.Sprintf("Add this shortcut to hyprland.conf: bind = %s, %s, exec, %s", strings.Join(modifiers, " "), key, talk)
	}
	return "In your desktop's keyboard settings, add a shortcut that runs: " + talk
}
