package document

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// office is a format that keeps its text as XML in a zip file.
type office struct {
	entry   string
	marks   map[string]string // what stands in the text for the start of an element
	ends    map[string]string // and for its end
	skipped []string          // the elements whose text is not the document's
}

const pageBreak = "\f"

var (
	word = office{
		entry: "word/document.xml", skipped: []string{"del", "instrText", "pPr", "Fallback", "drawing"},
		marks: map[string]string{"tab": "\t", "br": "\n", "lastRenderedPageBreak": pageBreak},
		ends:  map[string]string{"p": "\n", "tc": "\t"},
	}
	openText = office{
		entry: "content.xml", skipped: []string{"tracked-changes", "annotation", "automatic-styles"},
		marks: map[string]string{"tab": "\t", "s": " ", "line-break": "\n", "soft-page-break": pageBreak},
		ends:  map[string]string{"p": "\n", "h": "\n", "table-cell": "\t"},
	}
)

// sealed begins the container in which Word keeps a file that has a password.
var sealed = []byte{0xd0, 0xcf, 0x11, 0xe0}

func (o office) read(_ context.Context, data []byte) ([]string, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if bytes.HasPrefix(data, sealed) {
		return nil, ErrEncrypted
	} else if err != nil {
		return nil, ErrDamaged
	}
	manifest, _ := unpack(archive, "META-INF/manifest.xml") // only OpenDocument has one
	if bytes.Contains(manifest, []byte("encryption-data")) {
		return nil, ErrEncrypted
	}
	content, err := unpack(archive, o.entry)
	if err != nil {
		return nil, err
	}
	text, err := o.text(xml.NewDecoder(bytes.NewReader(content)))
	if err != nil {
		return nil, ErrDamaged
	}
	return strings.Split(text, pageBreak), nil
}

// unpack goes by the size that the archive states, past which its reader gives nothing.
func unpack(archive *zip.Reader, entry string) ([]byte, error) {
	info, err := fs.Stat(archive, entry)
	if err == nil && info.Size() > MaxUnpacked {
		return nil, ErrTooLong
	}
	content, err := fs.ReadFile(archive, entry)
	if err != nil {
		return nil, ErrDamaged
	}
	return content, nil
}

func (o office) text(decoder *xml.Decoder) (string, error) {
	var text strings.Builder
	isFresh := true // nothing has been written on the page: Word marks a break that was asked for twice
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String(), nil
		}
		switch t := token.(type) {
		case xml.CharData:
			text.Write(t)
			isFresh = isFresh && len(bytes.TrimSpace(t)) == 0
		case xml.EndElement:
			text.WriteString(o.ends[t.Name.Local])
		case xml.StartElement:
			mark := o.marks[t.Name.Local]
			if t.Name.Local == "br" && slices.ContainsFunc(t.Attr, func(a xml.Attr) bool { return a.Value == "page" }) {
				mark = pageBreak
			}
			if mark != pageBreak || !isFresh {
				text.WriteString(mark)
			}
			if isFresh = isFresh || mark == pageBreak; slices.Contains(o.skipped, t.Name.Local) {
				err = decoder.Skip()
			}
		}
		if err != nil {
			return "", err
		}
	}
}
