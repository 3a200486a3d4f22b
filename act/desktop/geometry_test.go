package desktop_test

import (
	"image"
	"testing"

	"jarvis/act/desktop"
	"jarvis/internal/testbed/fakedesk"
)

func TestAWindowKeepsItsPartOfTheScreenOnTheNextMonitor(t *testing.T) {
	t.Parallel()
	w := desktop.Window{Bounds: image.Rect(640, 0, 1280, 400)}
	got, _ := desktop.OnNextMonitor(fakedesk.New(image.Rect(0, 0, 1280, 800), image.Rect(-2560, 0, 0, 1600)), w)
	fakedesk.Equal(t, got, image.Rect(-1280, 0, 0, 800))
	_, err := desktop.OnNextMonitor(fakedesk.New(), w)
	fakedesk.Equal(t, err.Error(), "there is only one screen")
}
