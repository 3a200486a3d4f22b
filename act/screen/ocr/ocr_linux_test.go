package ocr

import (
	"strings"
	"testing"
)

func TestLabelsAreReadInAnyColours(t *testing.T) {
	t.Parallel()
	if err := Available(); err != nil {
		t.Skip(err)
	}
	page, labels := whitePage(t)
	words, err := Read(t.Context(), page)
	if err != nil {
		t.Fatal(err)
	}
	for i, b := range buttons {
		var read []string
		for _, word := range words {
			if word.Bounds.Overlaps(labels[i].Inset(-b.padding)) {
				read = append(read, word.Text)
			}
		}
		if got := strings.Join(read, " "); got != b.label {
			t.Errorf("%q, %06x on %06x, is read as %q", b.label, b.text, b.face, got)
		}
	}
}
