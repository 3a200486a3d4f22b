package apps

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

// app is an entry of the system's menu.
type app struct {
	name    string
	aliases []string // its program's name, and its name in English
	roles   []string // freedesktop.org's categories, and generic names
	launcher
}

// roles maps what people call a kind of program to its freedesktop.org category.
var roles = map[string]string{
	"notepad": "TextEditor", "editor": "TextEditor", "texteditor": "TextEditor",
	"browser": "WebBrowser", "webbrowser": "WebBrowser", "internet": "WebBrowser",
	"terminal": "TerminalEmulator", "commandprompt": "TerminalEmulator", "console": "TerminalEmulator",
	"files": "FileManager", "filemanager": "FileManager", "explorer": "FileManager", "fileexplorer": "FileManager",
	"calculator": "Calculator", "email": "Email", "mail": "Email", "calendar": "Calendar",
}

// fit is how well a name matches, from worst to best.
type fit int

const (
	noFit    fit = iota
	kindred      // "chrome" for Chromium: worth offering, not worth assuming
	misheard     // wrong by a letter
	byWords      // "chrome" for Google Chrome
	byRole
	byAlias
	exact
)

// squash makes "Note pad", "notepad" and "Notepad." the same.
func squash(name string) string { return strings.Join(act.WordsIn(name), "") }

// runs lists every run of a name's words, squashed, and its initials before its last word: "vscode".
func runs(name string) []string {
	all := act.WordsIn(name)
	var found []string
	var initials string
	for from, word := range all {
		for to := from + 1; to <= len(all); to++ {
			found = append(found, strings.Join(all[from:to], ""))
		}
		if from > 1 && from == len(all)-1 {
			found = append(found, initials+word)
		}
		initials += string([]rune(word)[:1])
	}
	return found
}

func (a app) fit(said string) fit {
	parts := runs(a.name)
	aliases := make([]string, len(a.aliases))
	for i, alias := range a.aliases {
		aliases[i] = squash(alias)
	}
	near := func(slack int) bool {
		return slices.ContainsFunc(slices.Concat(parts, aliases), func(part string) bool {
			return levenshtein.ComputeDistance(part, said) <= slack
		})
	}
	beginsAlike := func(part string) bool { return strings.HasPrefix(part, said[:len(said)-1]) }
	switch n := len([]rune(said)); {
	case n == 0:
		return noFit
	case squash(a.name) == said:
		return exact
	case slices.Contains(aliases, said):
		return byAlias
	case slices.ContainsFunc(a.roles, func(role string) bool { return role == roles[said] || squash(role) == said }):
		return byRole
	case n > 2 && slices.Contains(parts, said):
		return byWords
	case n > 4 && near(1+n/10):
		return misheard
	case n > 4 && (near(n/3) || slices.ContainsFunc(parts, beginsAlike)):
		return kindred
	}
	return noFit
}

// best returns the items that fit a name best, and how well.
func best[T any](items []T, said string, describe func(T) app) ([]T, fit) {
	var found []T
	top, said := kindred, squash(said)
	for _, item := range items {
		switch f := describe(item).fit(said); {
		case f > top:
			found, top = []T{item}, f
		case f == top:
			found = append(found, item)
		}
	}
	return found, top
}

// choose finds the program that was meant, and says whether it is sure.
func choose(apps []app, said string) (app, bool, error) { return choosePicked(apps, said, 0) }

// choosePicked takes the answer to its own question of which one: a place in that list, from 1.
func choosePicked(apps []app, said string, pick int64) (app, bool, error) {
	found, fit := best(apps, said, func(a app) app { return a })
	var names []string
	for _, a := range found {
		if !slices.Contains(names, a.name) {
			names = append(names, a.name)
		}
	}
	switch {
	case len(found) == 0:
		return app{}, false, replies.Say("program.missing").Text("name", said).Err()
	case len(names) > 1 && fit != byRole && fit != byAlias: // any editor will do for "the editor"
		if pick > 0 && int(pick) <= len(names) {
			return found[slices.IndexFunc(found, func(a app) bool { return a.name == names[pick-1] })], true, nil
		}
		var choices []act.Choice
		for i, name := range names {
			choices = append(choices, act.Choice{Name: lang.Text(name), Pick: int64(i + 1)})
		}
		listed := lang.Or(lang.Texts(names[:min(5, len(names))])...)
		return app{}, false, act.Which(replies.Ask("program.several").Text("name", said).With("programs", listed), choices)
	}
	return slices.MinFunc(found, func(a, b app) int { return a.rank() - b.rank() }), fit > kindred, nil
}
