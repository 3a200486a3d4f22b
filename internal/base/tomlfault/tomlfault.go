// Package tomlfault words the mistakes that people make in a TOML file, with how to mend them.
package tomlfault

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

const singleQuotes = `a backslash between double quotes begins an escape, so put a path in single quotes: 'C:\tools\notes.exe'`

// Explain words a fault of a text. The library takes a byte for a character, so one outside ASCII is named here.
func Explain(text []byte, fault *toml.DecodeError) string {
	row, column := fault.Position()
	lines := strings.Split(string(text), "\n")
	line := lines[min(row, len(lines))-1]
	at := min(column-1, len(line))
	character, _ := utf8.DecodeRuneInString(line[at:])
	message := strings.TrimPrefix(fault.Error(), "toml: ")
	switch {
	case character == utf8.RuneError || character <= unicode.MaxASCII:
	case unicode.Is(unicode.Quotation_Mark, character):
		return fmt.Sprintf(`%c (%U) is a curly quote; use straight ones, " or '`, character, character)
	case unicode.IsSpace(character) || !unicode.IsGraphic(character):
		return fmt.Sprintf("there is an invisible character, %U, in column %d", character, utf8.RuneCountInString(line[:at])+1)
	default:
		message = fmt.Sprintf("%c (%U) cannot stand here; text goes between straight quotes", character, character)
	}
	if curly := strings.IndexAny(line, "“”"); curly >= 0 && strings.Count(line, `"`)%2 == 1 {
		character, _ = utf8.DecodeRuneInString(line[curly:])
		return fmt.Sprintf(`%s; %c (%U) is a curly quote, which does not end a text`, message, character, character)
	}
	if backslashInQuotes.MatchString(line[:min(at+1, len(line))]) {
		return message + "; " + singleQuotes
	}
	return message
}

var backslashInQuotes = regexp.MustCompile(`"[^"]*\\[^"]*$`)

// CheckPath refuses a path with a control character, which is what "C:\tools\notes.exe" is read as.
func CheckPath(path string) error {
	if i := strings.IndexFunc(path, unicode.IsControl); i >= 0 {
		character, _ := utf8.DecodeRuneInString(path[i:])
		return fmt.Errorf("has the control character %q in %.80q; %s", character, path, singleQuotes)
	}
	return nil
}

// windowsPath matches the start of one, also after its first backslash has become a control character.
var windowsPath = regexp.MustCompile(`^(--?[\w-]+=)?([A-Za-z]:|~|\.\.?|%\w+%)[\\\pC]|^\\`)

// CheckCommand is CheckPath for a program, and for those of its arguments that look like paths. Others may have line breaks.
func CheckCommand(words []string) error {
	for i, word := range words {
		if err := CheckPath(word); err != nil && (i == 0 || windowsPath.MatchString(word)) {
			return err
		}
	}
	return nil
}

// Placed is a fault at a place in a file that the user has edited.
type Placed struct {
	Place, Problem string
	File, Advice   string // for a view that does not show the place
}

func (p Placed) Error() string { return p.Place + ": " + p.Problem }

// Brief leaves out the place.
func (p Placed) Brief() string { return p.File + " has a fault: " + p.Problem + ". " + p.Advice + "." }
