package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "config.toml")
	os.WriteFile(path, []byte(text), 0o600)
	return path
}

func content(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestTheDefaultFileShowsEverySettingWithItsDefault(t *testing.T) {
	t.Parallel()
	uncommented := document(regexp.MustCompile(`(?m)^# (\w+ = )`).ReplaceAll(defaultFile, []byte("$1")))
	c, err := uncommented.decode("default.toml")
	if err != nil || !reflect.DeepEqual(c, Default()) {
		t.Errorf("got %+v (%v), want %+v", c, err, Default())
	}
	for key, kind := range settingKinds() {
		if kind != reflect.Struct && kind != reflect.Map && uncommented.place("", key) == "" {
			t.Errorf("%s is not in the file", key)
		}
	}
}

func TestAFaultIsNamedWithItsLineAndTheFileIsKept(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"version = 1\n[listen]\nmodle = 'x'":                  `line 3: there is no setting "listen.modle"; did you mean "listen.model"?`,
		"version = 1\n[speak]\npause_ms = 300":                `line 3: there is no setting "speak.pause_ms"; did you mean "listen.pause_ms"?`,
		"[lisen]\nmodel = 'x'":                                `line 1: there is no setting "lisen"; did you mean "listen"?`,
		"\n[listen]\n# note\npause_ms = 9":                    "line 4: listen.pause_ms is 9, but must be from 200 to 5000",
		"version = 1\nmodel.url = 'localhost:11434'":          "line 2: model.url must be an address",
		"version = 1\npage = { port = 70000 }":                "line 2: page.port is 70000",
		"version = 1\n[page]\nport = \"80\"":                  "line 3: page.port must be a whole number",
		"version = 1\n[assistant]\nname = \"Fri":              "line 3: ",
		"version = 1\n[assistant]\nname = “Friday”":           "line 3: ",
		"version = 1\n[speak]\nmuted = true\nmuted = false\n": "line 4: ",
		"version = 99": "line 1 is of version 99",
	} {
		path := saved(t, text)
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
		if err := Set(path, "speak.muted", true); err == nil || content(path) != text {
			t.Errorf("%q was rewritten as %q", text, content(path))
		}
	}
}

func TestValuesAndCommentsSurviveAnUpgrade(t *testing.T) {
	t.Parallel()
	old := "# mine\n[assistant]\nname = 'Friday' # after the film\n"
	path := saved(t, old)
	for range 2 {
		c, err := Load(path)
		if err != nil || c.Assistant.Name != "Friday" || c.Version != 1 {
			t.Fatalf("got %+v, %v", c, err)
		}
	}
	if content(path) != "version = 1\n"+old || content(path+".v0") != old {
		t.Errorf("the file is %q and its copy %q", content(path), content(path+".v0"))
	}
}

func TestFilesAsNotepadSavesThem(t *testing.T) {
	t.Parallel()
	text := "version = 1\r\n[assistant]\r\nname = \"साथी\"\r\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, bytes := range []string{text, "\ufeff" + text, utf16} {
		if c, err := Load(saved(t, bytes)); err != nil || c.Assistant.Name != "साथी" {
			t.Errorf("%q: got %q, %v", bytes, c.Assistant.Name, err)
		}
	}
}

func TestSetKeepsTheRestOfTheFile(t *testing.T) {
	t.Parallel()
	for before, after := range map[string]string{
		"[speak]\nvoice  = 'a' # why\n":                "[speak]\nvoice  = \"x\\\"y\" # why\n",
		"speak = { volume = 40 } # why\n":              "speak = { voice = \"x\\\"y\", volume = 40 } # why\n",
		"speak = {voice = 'a', speed = 1}\n":           "speak = {voice = \"x\\\"y\", speed = 1}\n",
		"speak = {}\n":                                 "speak = { voice = \"x\\\"y\" }\n",
		"speak.voice = '''\nb'''\n":                    "speak.voice = \"x\\\"y\"\n",
		"[speak]\n# Which.\n# voice = \"a\"\n[page]\n": "[speak]\n# Which.\nvoice = \"x\\\"y\"\n[page]\n",
		"[speak] # out\n[page]\n# voice = \"no\"\n":    "[speak] # out\nvoice = \"x\\\"y\"\n[page]\n# voice = \"no\"\n",
		"[page]\r\nport = 1":                           "[page]\r\nport = 1\r\n[speak]\r\nvoice = \"x\\\"y\"\r\n",
		"[listen]\nvocabulary = [\n'a',\n]\n[speak]":   "[listen]\nvocabulary = [\n'a',\n]\n[speak]\nvoice = \"x\\\"y\"",
	} {
		path := saved(t, "version = 1\n"+before)
		err := Set(path, "speak.voice", `x"y`)
		if err != nil || content(path) != "version = 1\n"+after {
			t.Errorf("%q became %q (%v)", before, content(path), err)
		}
	}
	path := saved(t, "version = 1\n")
	err := Set(path, "page.port", -1)
	if err == nil || content(path) != "version = 1\n" {
		t.Errorf("a bad value was saved: %v", err)
	}
}

func TestMistakesOfTypingAreNamedAsTheyAre(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		`files.folders = ["D:\notes\tax"]`:       `line 2: files.folders has the control character '\n'`,
		`mcp.a.command = ["C:\tools\notes.exe"]`: "single quotes",
		`code.python = "C:\Python\python.exe"`:   "single quotes",
		"assistant.name = “Friday”":              "line 2: “ (U+201C) is a curly quote",
		"assistant.name = ‘Friday’":              "‘ (U+2018) is a curly quote",
		`assistant.name = "Friday”`:              "” (U+201D) is a curly quote",
		"assistant.name\u00a0= 'Friday'":         "an invisible character, U+00A0",
		"assistant.name = 'Ren\xe9e'":            "line 2: this is not UTF-8",
	} {
		if _, err := Load(saved(t, "version = 1\n"+line+"\n")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}
