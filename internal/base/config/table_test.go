package config

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestATableIsRewrittenInWhicheverFormTheFileHasIt(t *testing.T) {
	t.Parallel()
	want := map[string]string{"My \"work\" address": "12 Park St\nPune", "a.b": "<c>"}
	for _, form := range []string{
		"", "[dictate]\nreplace = { old = 'x' }\n", "[dictate.replace]\r\nold = 'x'\r\n'Very old' = 'y'\r\n[speak]\r\n",
		"dictate.replace.old = 'x'\n", "dictate = { replace = { old = 'x' }, tidy = true }\n",
		"[dictate]\ntidy = true\n[dictate.replace]\nold = 'x'",
	} {
		path := filepath.Join(t.TempDir(), "config.toml")
		os.WriteFile(path, []byte("version = 1 # mine\n"+form), 0o600)
		err := SetTable(path, "dictate.replace", want)
		got, _ := Load(path)
		text, _ := os.ReadFile(path)
		if err != nil || !maps.Equal(got.Dictate.Replace, want) || !strings.Contains(string(text), "# mine") {
			t.Errorf("%q became %q: %v", form, text, err)
		}
	}
}
