package files

import (
	"bytes"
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
		return "", replies.Say("text.binary").Text("path", path.String()).Err()
	case !utf8.Valid(text):
		return "", replies.Say("text.old_encoding").Text("path", path.String()).Err()
	case privateKey.Match(text):
		return "", act.Deny(replies.Say("text.private_key").Text("path", path.String()))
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

func windowsLines(plain string) string { return strings.ReplaceAll(plain, "\n", "\r\n") }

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
