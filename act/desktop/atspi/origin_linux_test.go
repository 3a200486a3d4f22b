package atspi

import (
	"image"
	"testing"
)

func TestAFrameLiesInItsShadowOrBelowItsTitleBar(t *testing.T) {
	t.Parallel()
	window := image.Rect(640, 0, 1280, 800)
	for frame, want := range map[image.Point]image.Point{
		{X: 640, Y: 800}: {X: 640}, {X: 634, Y: 767}: {X: 643, Y: 30}, {X: 600, Y: 760}: {X: 660, Y: 20}, {X: 692, Y: 852}: {X: 614, Y: -26},
	} {
		if got := originIn(window, frame); got != want {
			t.Errorf("%v is at %v, want %v", frame, got, want)
		}
	}
}
