package files

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/textfile"
)

// maxText is the largest file that is read or edited.
const maxText = 1 << 20

var privateKey = regexp.MustCompile(`(?m)^\s*(-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File)`)

// decode returns a file's text with its own line ends.
func decode(path paths.Path, data []byte) (string, error) {
	text, err := io.ReadAll(textfile.NewReader(bytes.NewReader(data)))
	switch {
	case err != nil || bytes.IndexByte(text, 0) >= 0:
		return "", fmt.Errorf("%s is a binary file, not text", path)
	case !utf8.Valid(text):
		return "", fmt.Errorf("%s is a binary file, or text in an old encoding; Jarvis reads UTF-8, and UTF-16 with a byte-order mark", path)
	case privateKey.Match(text):
		return "", act.Refuse("%s holds a private key, which is never read", path)
	}
	return string(text), nil
}

// ReadText returns a file's text with plain line ends.
func ReadText(path paths.Path) (string, error) {
	data, err := path.ReadFile(maxText)
	if err != nil {
		return "", path.Explain(err)
	}
	text, err := decode(path, data)
	return plainLines(text), err
}

func plainLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// encodeLike saves text as the original was saved.
func encodeLike(original []byte, text string) ([]byte, error) {
	switch {
	case bytes.HasPrefix(original, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	case bytes.HasPrefix(original, []byte("\ufeff")):
		return []byte("\ufeff" + text), nil
	}
	return []byte(text), nil
}

// diff shows the lines from the first that differs to the last.
func diff(before, after string) string {
	old, changed := strings.Split(plainLines(before), "\n"), strings.Split(plainLines(after), "\n")
	line := 1
	for len(old) > 0 && len(changed) > 0 && old[0] == changed[0] {
		old, changed, line = old[1:], changed[1:], line+1
	}
	for len(old) > 0 && len(changed) > 0 && old[len(old)-1] == changed[len(changed)-1] {
		old, changed = old[:len(old)-1], changed[:len(changed)-1]
	}
	var out strings.Builder
	fmt.Fprintf(&out, "@@ line %d", line)
	const shown = 200 // of the lines that go; every line that comes is shown
	for _, text := range old[:min(len(old), shown)] {
		out.WriteString("\n-" + text)
	}
	if len(old) > shown {
		fmt.Fprintf(&out, "\n-… and %d more lines", len(old)-shown)
	}
	for _, text := range changed {
		out.WriteString("\n+" + text)
	}
	return out.String()
}
