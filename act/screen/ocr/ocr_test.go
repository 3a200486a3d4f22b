package ocr

import (
	"image"
	"testing"
)

func TestAPictureIsEnlargedOnlyAsFarAsTheEngineTakes(t *testing.T) {
	t.Parallel()
	for size, want := range map[image.Point]image.Point{
		{1280, 800}:  {2560, 1600},
		{2000, 1000}: {2600, 1300},
		{1000, 2000}: {1300, 2600},
		{5200, 1440}: {2600, 720},
	} {
		if got := times(size, scaleFor(size, 2600)); got != want {
			t.Errorf("%v becomes %v, want %v", size, got, want)
		}
	}
}
