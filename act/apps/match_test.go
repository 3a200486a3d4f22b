package apps

import (
	"strings"
	"testing"
)

func TestAProgramIsFoundOfferedOrSaidToBeMissing(t *testing.T) {
	t.Parallel()
	menu := []app{
		{name: "Chromium Web Browser", aliases: []string{"chromium"}, roles: []string{"WebBrowser"}},
		{name: "Firefox ESR"}, {name: "Visual Studio Code"}, {name: "Steam"}, {name: "Mousepad", roles: []string{"TextEditor"}},
		{name: "LibreOffice Writer"}, {name: "LibreOffice Calc"},
		{name: "Terminal Settings"}, {name: "XTerm", roles: []string{"TerminalEmulator"}},
	}
	for said, want := range map[string]string{
		"firefox": "Firefox ESR", "Fire Fox.": "Firefox ESR", "firefax": "Firefox ESR", "vs code": "Visual Studio Code",
		"Notepad": "Mousepad", "browser": "Chromium Web Browser", "writer": "LibreOffice Writer", "terminal": "XTerm",
		"chrome":       "offer Chromium Web Browser",
		"libre office": "several programs match libre office: LibreOffice Writer or LibreOffice Calc",
		"photoshop":    "the system's menu has no program called photoshop",
		"team":         "the system's menu has no", "...": "the system's menu has no",
	} {
		a, sure, err := choose(menu, said)
		got := a.name
		if err != nil {
			got = err.Error()
		} else if !sure {
			got = "offer " + got
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q, want %q", said, got, want)
		}
	}
}
