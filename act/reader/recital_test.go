package reader

import (
	"slices"
	"testing"
)

func TestAReadingGoesOnFromTheSentenceThatWasCutOff(t *testing.T) {
	t.Parallel()
	var r recital
	r.begin("News\r\n\r\nDr. Rao has opened the new harbour at last. It took nine years to build, they say. Really!")
	for piece := range r.Pieces() {
		if piece != "News" {
			break
		}
	}
	if !r.wasJustCut() {
		t.Error("it does not know that it was cut off")
	}
	want := []string{"Dr. Rao has opened the new harbour at last.", "It took nine years to build, they say. Really!"}
	if rest := slices.Collect(r.Pieces()); !slices.Equal(rest, want) || !r.isOver() {
		t.Errorf("the rest is %q", rest)
	}
}
