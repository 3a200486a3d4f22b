package shortcut

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/internal/base/keys"
)

// fakeGnome puts a gsettings first in the PATH that keeps each key in a file, and returns a reader of those.
func fakeGnome(t *testing.T, shortcuts string) (setting func(key string) string) {
	dir := t.TempDir()
	const script = `#!/bin/sh
cd "$(dirname "$0")"
if [ "$1" = get ]; then cat "$3"; else printf %s "$4" > "$3"; fi
`
	os.WriteFile(filepath.Join(dir, "gsettings"), []byte(script), 0o755)
	os.WriteFile(filepath.Join(dir, "custom-keybindings"), []byte(shortcuts), 0o644)
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	t.Setenv("JARVIS_HOME", "")
	return func(key string) string {
		value, _ := os.ReadFile(filepath.Join(dir, key))
		return string(value)
	}
}

func chord(t *testing.T, text string) keys.Chord {
	c, err := keys.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestOurShortcutsComeAndGoAndTheUsersStay(t *testing.T) {
	setting := fakeGnome(t, "['/theirs/', '"+folder+"dictate/']")
	if err := SetInGnome(`/opt/"a"/jarvis`, map[string]keys.Chord{"talk": chord(t, "ctrl+alt+space")}); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"custom-keybindings": "['/theirs/', '" + folder + "talk/']",
		"name":               `"Jarvis: talk"`,
		"command":            `"'/opt/\"a\"/jarvis' talk"`,
		"binding":            `"<Control><Alt>space"`,
	} {
		if got := setting(key); got != want {
			t.Errorf("%s is %s, want %s", key, got, want)
		}
	}
	if !InGnome() {
		t.Error("they are not found again")
	}
	SetInGnome("jarvis", nil)
	if got := setting("custom-keybindings"); got != "['/theirs/']" || InGnome() {
		t.Errorf("there remain %s", got)
	}
}

func TestAKeyAloneHasNoBrackets(t *testing.T) {
	t.Parallel()
	if got := binding(chord(t, "F9")); got != "f9" {
		t.Errorf("got %q", got)
	}
}

func TestTheCommandRunsFromAnyFolderWithItsHome(t *testing.T) {
	program := filepath.Join(t.TempDir(), "Jo's $jarvis")
	os.WriteFile(program, []byte("#!/bin/sh\necho \"$JARVIS_HOME|$1\"\n"), 0o755)
	t.Setenv("JARVIS_HOME", "/Jo's home")
	shell := exec.Command("sh", "-c", command(program, "talk"))
	shell.Env = []string{"PATH=" + os.Getenv("PATH")}
	if out, err := shell.Output(); string(out) != "/Jo's home|talk\n" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestTheAdviceFitsTheDesktop(t *testing.T) {
	t.Setenv("JARVIS_HOME", "")
	for desktop, want := range map[string]string{
		"ubuntu:GNOME": "turn that on in the page's settings",
		"sway":         "bindsym Control+Alt+space exec 'jarvis' talk",
		"Hyprland":     "bind = Control Alt, space, exec, 'jarvis' talk",
		"KDE":          "add a shortcut that runs: 'jarvis' talk",
	} {
		t.Setenv("XDG_CURRENT_DESKTOP", desktop)
		if got := Advice("jarvis", chord(t, "ctrl+alt+space")); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %q", desktop, got)
		}
	}
}
