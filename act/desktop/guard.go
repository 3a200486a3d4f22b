package desktop

import (
	"regexp"

	"jarvis/act"
)

var (
	terminals = regexp.MustCompile(`(?i)term|konsole|console|kitty|alacritty|rxvt|^st(-256color)?$|^foot|` +
		`tilix|guake|yakuake|tilda|ptyxis|ghostty|^kgx$|sakura|tabby|hyper|warp|putty|mintty|` +
		`^(cmd|conhost|pwsh|wsl|bash|py|python|regedit|taskmgr)$|powershell`)
	runBoxes = regexp.MustCompile(`(?i)appfinder|xfrun|krunner|rofi|dmenu|gmrun|launcher|albert|synapse|kupfer|` +
		`gnome-shell|plasmashell|panel|^(explorer|searchhost|searchapp|searchui|startmenuexperiencehost)$`)
	passwordPrompts = regexp.MustCompile(`(?i)pinentry|polkit|gcr-prompter|askpass|keepass|bitwarden|1password|` +
		`^(credentialuibroker|consent|logonui|lockapp)$`)
	browsers = regexp.MustCompile(`(?i)chrom|firefox|librewolf|edge|brave|opera|vivaldi|epiphany|falkon|^zen`)
	// ownTitles are Jarvis's page in a browser, and its settings in an editor.
	ownTitles = regexp.MustCompile(`(?i) · voice assistant|jarvis[/\\]config\.toml|^\W*config\.toml\b.*(jarvis|notepad)`)
)

// IsTerminal judges by the program's name.
func (w Window) IsTerminal() bool { return terminals.MatchString(w.Program) }

// IsBrowser judges by the program's name.
func (w Window) IsBrowser() bool { return browsers.MatchString(w.Program) }

func (w Window) isCommandLine() bool { return w.IsTerminal() || runBoxes.MatchString(w.Program) }

// runsCommands reports whether what is typed into an element of the window may be run. An unknown window counts as one that does.
func (w Window) runsCommands(focused Element) bool {
	return w.ID == 0 || w.isCommandLine() || focused.Role == Terminal
}

// checkOpenToInput refuses the windows that no tool may work, whoever asks.
func (w Window) checkOpenToInput() error {
	switch {
	case ownTitles.MatchString(w.Title):
		return act.Deny(replies.Say("refused.own_window"))
	case passwordPrompts.MatchString(w.Program):
		return act.DenySecret(replies.Say("refused.password_window"))
	}
	return nil
}
