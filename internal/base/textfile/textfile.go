// Package textfile turns the bytes of a text file into text.
package textfile

import (
	"bytes"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader reads UTF-8, or whatever a byte-order mark announces, and gives UTF-8 without the mark.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// limit is in bytes. The files that are read whole are settings and the like.
const limit = 1 << 20

// Read returns a file's content as UTF-8. One in an older encoding is refused.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(NewReader(file), limit+1))
	if len(text) > limit {
		return nil, replies.Say("too_large").Text("path", path).Int("megabytes", limit>>20).Err()
	}
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, replies.Say("not_utf8").Text("path", path).Int("line", number).Err()
		}
	}
	return text, nil
}
