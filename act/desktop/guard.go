package desktop

import (
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"time"

	"jarvis/act"
)

var (
	terminals = regexp.MustCompile(`(?i)term|konsole|console|kitty|alacritty|rxvt|^st(-256color)?$|^foot|tilix|guake|yakuake|tilda|ptyxis|ghostty|^kgx$|` +
		`sakura|tabby|hyper|warp|putty|mintty|^(cmd|conhost|pwsh|wsl|bash|py|python|regedit|taskmgr)$|powershell`)
	runBoxes = regexp.MustCompile(`(?i)appfinder|xfrun|krunner|rofi|dmenu|gmrun|launcher|albert|synapse|kupfer|gnome-shell|plasmashell|panel|` +
		`^(explorer|searchhost|searchapp|searchui|startmenuexperiencehost)$`)
	passwordPrompts = regexp.MustCompile(`(?i)pinentry|polkit|gcr-prompter|askpass|keepass|bitwarden|1password|^(credentialuibroker|consent|logonui|lockapp)$`)
	// ownTitles are Jarvis's page in a browser, and its settings in an editor.
	ownTitles = regexp.MustCompile(`(?i)Jarvis · voice assistant|jarvis[/\\]config\.toml|^\W*config\.toml\b.*(jarvis|notepad)`)
)

// IsTerminal judges by the program's name.
func (w Window) IsTerminal() bool { return terminals.MatchString(w.Program) }

// Input is the window that keys or clicks are about to go to, once it has passed the rules.
type Input struct {
	Desktop Desktop
	Window  Window
	caller  *act.Caller
}

// InputFor checks the window that keys are meant for.
func (s *Session) InputFor(ctx context.Context, caller *act.Caller) (Input, error) {
	d, w, err := s.Target(ctx)
	if err != nil {
		return Input{}, err
	}
	in := Input{d, w, caller}
	return in, in.check()
}

// InputAt checks the window at a point.
func (s *Session) InputAt(ctx context.Context, caller *act.Caller, at image.Point) (Input, error) {
	d, err := s.Settled(ctx)
	if err != nil {
		return Input{}, err
	}
	if err := OnScreen(d, at); err != nil {
		return Input{}, err
	}
	in := Input{d, WindowAt(d, at), caller}
	if in.Window.ID == 0 && caller.Model { // Jarvis's own icon and menu are there
		return in, act.Refuse("the model may click only inside a program's window, not on the panel or the desktop")
	}
	return in, in.check()
}

// OnScreen checks that a point lies on a monitor.
func OnScreen(s Screen, point image.Point) error {
	if !slices.ContainsFunc(s.Monitors(), point.In) {
		return fmt.Errorf("%d, %d is not on a screen; the desktop is %s", point.X, point.Y, Describe(Bounds(s)))
	}
	return nil
}

// WindowAt returns the frontmost window at a point, or the zero Window.
func WindowAt(d Desktop, at image.Point) Window {
	windows, _ := d.Windows() // with no list, no window is known to be there
	for _, w := range windows {
		if at.In(w.Bounds) && !w.Minimised {
			return w
		}
	}
	return Window{}
}

func (in Input) check() error {
	switch {
	case ownTitles.MatchString(in.Window.Title):
		return act.Refuse("that window is Jarvis's own page or settings, which its tools never work")
	case passwordPrompts.MatchString(in.Window.Program):
		return act.Refuse("that window asks for or keeps passwords, and Jarvis never works one")
	}
	return nil
}

// Focus returns the element that keys would go to, and whether the window shows a password field at all.
func (in Input) Focus(ctx context.Context) (focused Element, hasPassword bool) {
	for _, e := range in.Desktop.Elements(ctx, in.Window) {
		if hasPassword = hasPassword || e.Role == Password; e.Focused && focused.Role != Password {
			focused = e
		}
	}
	return focused, hasPassword
}

// Plan makes the plan for some input. What the model sends to a terminal or a run box is asked about every time; elsewhere
// one yes covers the window.
func (in Input) Plan(what, detail string, focused Element, run func(context.Context) (act.Result, error)) act.Plan {
	w := in.Window
	plan := act.Plan{Summary: fmt.Sprintf("%s in %s?", what, w.Name()), Detail: detail, Run: run}
	if w.ID == 0 || w.IsTerminal() || runBoxes.MatchString(w.Program) || focused.Role == Terminal {
		if in.caller.Model {
			plan.Risk = act.High
		}
	} else {
		plan.Scope = act.Scope{Key: fmt.Sprint("window ", w.ID), Covers: "clicks and typing in that window"}
	}
	return plan
}

// Aim moves the pointer to a point, if the window that was checked is still what lies there.
func (in Input) Aim(ctx context.Context, at image.Point) error {
	if err := keysUp(ctx, in.Desktop); err != nil {
		return err
	}
	if WindowAt(in.Desktop, at).ID != in.Window.ID {
		return errors.New("another window is at that place now, so nothing was clicked; look at the screen again")
	}
	in.Desktop.MovePointer(at)
	return nil
}

// Click presses and releases a button some times.
func (in Input) Click(button Button, times int) (err error) {
	for i := range times {
		if i > 0 {
			time.Sleep(15 * time.Millisecond) // Chromium takes two clicks of the same millisecond for one
		}
		err = errors.Join(err, in.Desktop.SetButton(button, true), in.Desktop.SetButton(button, false))
	}
	return err
}

// InCorner reports whether the pointer is in the top-left corner of the desktop, which is the emergency stop.
func InCorner(d Desktop) bool {
	at := d.Pointer()
	if at.X > 1 && at.Y > 1 { // the usual case, decided without asking for the monitors
		return false
	}
	first := slices.MinFunc(d.Monitors(), func(a, b image.Rectangle) int { return (a.Min.X + a.Min.Y) - (b.Min.X + b.Min.Y) })
	return at.In(image.Rect(0, 0, 2, 2).Add(first.Min))
}
