package marks

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestThreeStepsReachAnyPixel(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, monitor := range []image.Rectangle{image.Rect(0, 0, 1366, 768), image.Rect(-3840, 0, 0, 2160), image.Rect(0, 0, 1000, 1728)} {
		for range 200 {
			pixel := monitor.Min.Add(image.Pt(random.IntN(monitor.Dx()), random.IntN(monitor.Dy())))
			g := Grid{Area: monitor, Monitor: monitor}
			for range 3 {
				cells := g.Cells()
				g.Area = cells[slices.IndexFunc(cells, pixel.In)]
			}
			if g.Area.Size() != image.Pt(1, 1) {
				t.Fatalf("%v is reached as %v", pixel, g.Area)
			}
		}
	}
}

func TestTagsSuitTheirMonitorStayOnItAndDoNotHideEachOther(t *testing.T) {
	t.Parallel()
	small, large := image.Rect(0, 0, 1280, 800), image.Rect(-3840, 0, 0, 2160)
	areas := []image.Rectangle{image.Rect(0, 0, 200, 30), image.Rect(2, 2, 90, 28), image.Rect(-5, 0, -1, 9)}
	tags := Numbers(areas, []image.Rectangle{small, large})
	if !tags[0].Rect.In(small) || !tags[2].Rect.In(large) || tags[0].Rect.Overlaps(tags[1].Rect) || tags[2].Rect.Dy() < 2*tags[0].Rect.Dy() {
		t.Errorf("the tags are at %v, %v and %v", tags[0].Rect, tags[1].Rect, tags[2].Rect)
	}
}
