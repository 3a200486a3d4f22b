package diagnose

import (
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
)

// private are the names of the user and of their machine.
type private []string

func privateWords() (words private) {
	host, _ := os.Hostname() // what is not known cannot be told either
	if account, err := user.Current(); err == nil {
		words = append(words, account.Name, filepath.Base(account.Username), filepath.Base(account.HomeDir))
	}
	return append(private{host}, words...) // which may hold the others
}

var (
	// quoted are the names of devices, windows and controls.
	quoted = regexp.MustCompile(`“[^”]*”|"[^"]*"`)
	// anyPath goes on over spaces, up to what ends a clause.
	anyPath = regexp.MustCompile(`(^|[\s(])(?:[A-Za-z]:\\|\\\\|~?/)[^:;,)\n]*`)
)

// hide takes those out of a text, with each path and all that is in quotes, and makes one line of it.
func (p private) hide(text string) string {
	text = anyPath.ReplaceAllString(quoted.ReplaceAllString(text, "“…”"), "$1(a path)")
	for _, word := range p {
		if len(word) > 1 {
			text = regexp.MustCompile(`(?i)(^|\PL)`+regexp.QuoteMeta(word)+`(\PL|$)`).ReplaceAllString(text, "$1…$2")
		}
	}
	return strings.ReplaceAll(text, "\n", "; ")
}
