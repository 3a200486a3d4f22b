package entry

import (
	"strings"
	"testing"
)

func TestAnyPathIsOneQuotedArgumentOnOneLine(t *testing.T) {
	t.Parallel()
	for program, want := range map[string]string{
		"/मेरा घर/jarvis":   `"/मेरा घर/jarvis"`,
		`/100%/$a/"b"`:      `"/100%%/\\$a/\\"b\\""`,
		`/a\b`:              `"/a\\\\b"`,
		"/`a`":              "\"/\\\\`a\\\\`\"",
		"/a\nTerminal=true": `"/a\nTerminal=true"`,
	} {
		if text := string(Text(program)); !strings.Contains(text, "\nExec="+want+"\n") {
			t.Errorf("want %s in:\n%s", want, text)
		}
	}
}
