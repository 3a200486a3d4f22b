package native

import (
	"strings"
	"time"
	"unicode"
)

// pauseAfter is how long a program needs for a character before it gets the next. The Notepad of Windows 11 looks a
// character up only some time after its key, and takes longest at the end of a word, when it checks the spelling.
func pauseAfter(r rune, program string) time.Duration {
	switch {
	case !strings.EqualFold(program, "notepad"):
		return 0
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return 30 * time.Millisecond
	}
	return 70 * time.Millisecond
}
