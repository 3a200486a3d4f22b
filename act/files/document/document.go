// Package document reads the text of PDF, Word and OpenDocument files, page by page.
package document

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// The limits.
const (
	MaxBytes    = 50 << 20
	MaxPages    = 1000
	MaxUnpacked = 30 << 20 // of the text of a Word or OpenDocument file
)

// The reasons why a file cannot be read.
var (
	ErrDamaged   = errors.New("damaged")
	ErrEncrypted = errors.New("encrypted")
	ErrNoText    = errors.New("no text")
	ErrTooLong   = errors.New("too long")
)

var readers = map[string]func(ctx context.Context, data []byte) ([]string, error){
	".pdf": readPDF, ".docx": word.read, ".odt": openText.read,
}

// Is reports whether a file's name makes it a document.
func Is(name string) bool { return readers[strings.ToLower(filepath.Ext(name))] != nil }

// Read gives the text of each page. Word and OpenDocument files have their pages as they were last laid out.
func Read(ctx context.Context, name string, data []byte) ([]string, error) {
	pages, err := readers[strings.ToLower(filepath.Ext(name))](ctx, data)
	for i, page := range pages {
		pages[i] = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(page, "\r\n", "\n"), ""))
	}
	if err == nil && !slices.ContainsFunc(pages, func(page string) bool { return page != "" }) {
		return nil, ErrNoText
	}
	return pages, err
}
