package document

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"jarvis/internal/testbed/paper"
)

func TestWordAndOpenDocumentFilesAreReadByPage(t *testing.T) {
	t.Parallel()
	docx := paper.Zip("word/document.xml", `<w:document xmlns:w="w"><w:body><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>`+
		`<w:r><w:t>Rent &amp; </w:t></w:r><w:del><w:r><w:delText>no </w:delText></w:r></w:del>`+
		`<w:r><w:t>bills</w:t><w:br w:type="page"/></w:r></w:p>`+
		`<w:p><w:r><w:lastRenderedPageBreak/><w:t>किराया</w:t></w:r></w:p></w:body></w:document>`)
	odt := paper.Zip("content.xml", `<office:text xmlns:office="o" xmlns:text="t"><text:h>Rent &amp;<text:s/>bills</text:h>`+
		`<text:soft-page-break/><text:p>किराया<office:annotation><text:p>a remark</text:p></office:annotation></text:p></office:text>`)
	for name, data := range map[string][]byte{"a.DOCX": docx, "a.odt": odt} {
		if pages, err := Read(t.Context(), name, data); !slices.Equal(pages, []string{"Rent & bills", "किराया"}) {
			t.Errorf("%s: %q, %v", name, pages, err)
		}
	}
}

func TestAnOfficeFileThatCannotBeReadSaysWhy(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name string
		data []byte
		want error
	}{
		{"a.docx", []byte("plain"), ErrDamaged},
		{"a.docx", paper.Zip("word/document.xml", "<a><b></a>"), ErrDamaged},
		{"a.docx", paper.Zip("word/document.xml", "<a/>"), ErrNoText},
		{"a.docx", append(slices.Clone(sealed), 0), ErrEncrypted},
		{"a.odt", paper.Zip("META-INF/manifest.xml", "<manifest:encryption-data/>", "content.xml", "x"), ErrEncrypted},
		{"a.odt", paper.Zip("content.xml", strings.Repeat(" ", MaxUnpacked+1)), ErrTooLong},
	} {
		if _, err := Read(t.Context(), c.name, c.data); !errors.Is(err, c.want) {
			t.Errorf("%s, %d bytes: %v, want %v", c.name, len(c.data), err, c.want)
		}
	}
}

func TestAPDFIsReadByPageOrSaysWhyNot(t *testing.T) {
	if testing.Short() {
		t.Skip("PDFium takes some seconds to compile")
	}
	t.Parallel()
	whole := paper.PDF("One\nand a half", "Two")
	if pages, err := Read(t.Context(), "a.pdf", whole); !slices.Equal(pages, []string{"One\nand a half", "Two"}) {
		t.Errorf("got %q, %v", pages, err)
	}
	key := "<" + strings.Repeat("ab", 32) + ">"
	locked := bytes.Replace(whole, []byte("/Root"), []byte("/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O "+key+" /U "+key+" >> /Root"), 1)
	for want, data := range map[error][]byte{ErrNoText: paper.PDF(""), ErrDamaged: whole[:60], ErrEncrypted: locked} {
		if _, err := Read(t.Context(), "a.pdf", data); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
