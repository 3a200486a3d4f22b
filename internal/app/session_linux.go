package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"jarvis/act/desktop"
	"jarvis/act/desktop/atspi"
	"jarvis/act/desktop/native"
	"jarvis/act/desktop/wayland"
	"jarvis/installer/engines"
	"jarvis/installer/entry"
	"jarvis/installer/shortcut"
	"jarvis/internal/base/config"
	"jarvis/internal/base/keys"
	"jarvis/internal/os/portal"
	"jarvis/internal/os/x11"
)

func needDesktop() error {
	if x11.Wayland() {
		return nil
	}
	display, err := x11.Open()
	if err != nil {
		return fmt.Errorf("the tray program needs a desktop, and %w.\n"+
			"Without one, type a request:  jarvis ask \"what time is it\"\n"+
			"Or try it on a headless one:  ./build.sh desk bin/jarvis", err)
	}
	display.Close()
	return nil
}

func openDesktop() (desktop.Desktop, error) {
	if x11.Wayland() {
		return wayland.Open()
	}
	return native.Open()
}

func lacks(tool string) error {
	if x11.Wayland() {
		return wayland.Lacks(tool)
	}
	return nil
}

// grabsKeys is false on Wayland, where a key can be grabbed through Xwayland but never fires.
func grabsKeys() bool { return !x11.Wayland() }

// gnomeShortcut says whether the setting is offered, and whether it is on.
func gnomeShortcut() (offered, on bool) {
	if !x11.Wayland() || !wayland.IsGnome() {
		return false, false
	}
	return true, shortcut.InGnome()
}

func setGnomeShortcut(s config.Keys, on bool) error {
	talk, err := keys.Parse(s.Talk)
	dictate, other := keys.Parse(s.Dictate)
	if !on {
		return shortcut.SetInGnome("", nil)
	} else if err := errors.Join(err, other); err != nil {
		return err
	}
	return shortcut.SetInGnome(engines.Program(), map[string]keys.Chord{"talk": talk, "dictate": dictate})
}

// desktopKeys says how the desktop will pass the talk key on, or why it cannot.
func desktopKeys(s config.Keys) (throughPortal bool, err error) {
	talk, err := keys.Parse(s.Talk)
	if _, on := gnomeShortcut(); on || err != nil {
		return false, err
	} else if portal.Has("GlobalShortcuts") {
		return true, nil
	}
	return false, errors.New("this Wayland desktop gives programs no global keys. " + shortcut.Advice(engines.Program(), talk))
}

// watchDesktopKeys has the desktop pass the keys on until ctx ends, and tells bound their names.
func (r *resident) watchDesktopKeys(ctx context.Context, s config.Keys, bound func(talk, dictate string)) error {
	talk, _ := keys.Parse(s.Talk) // desktopKeys reports it
	dictate, _ := keys.Parse(s.Dictate)
	if throughPortal, err := desktopKeys(s); err != nil {
		return err
	} else if !throughPortal {
		bound(talk.String(), dictate.String())
		return setGnomeShortcut(s, true)
	}
	// The portal knows an application by its desktop entry.
	if _, absent := xdg.SearchDataFile("applications/" + entry.File); absent != nil {
		menu := filepath.Join(xdg.DataHome, "applications")
		if err := errors.Join(os.MkdirAll(menu, 0o755), os.WriteFile(filepath.Join(menu, entry.File), entry.Text(engines.Launcher()), 0o644)); err != nil {
			return err
		}
	}
	trigger := func(chord keys.Chord) string {
		modifiers, key := chord.XKB()
		return strings.TrimPrefix(strings.NewReplacer("CONTROL", "CTRL", "SUPER", "LOGO").Replace(strings.ToUpper(strings.Join(modifiers, "+")))+"+"+key, "+")
	}
	err := portal.WatchShortcuts(ctx, entry.ID, []portal.Shortcut{
		{ID: "talk", Description: "Talk to Jarvis", Trigger: trigger(talk), Change: r.brain.Key, Lost: r.brain.KeyLost},
		{ID: "dictate", Description: "Dictate", Trigger: trigger(dictate), Change: r.brain.DictationKey, Lost: r.brain.KeyLost},
	}, func(names map[string]string) { bound(names["talk"], names["dictate"]) })
	if err != nil {
		return fmt.Errorf("the desktop gave Jarvis no talk key (%w). %s", err, shortcut.Advice(engines.Program(), talk))
	}
	return nil
}

func accessibility(ctx context.Context) error {
	_, err := new(atspi.Reader).Connect(ctx)
	return err
}
