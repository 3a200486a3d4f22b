package desktop

import (
	"fmt"
	"image"
)

// Describe words an area.
func Describe(area image.Rectangle) string {
	return fmt.Sprintf("%dx%d at %d, %d", area.Dx(), area.Dy(), area.Min.X, area.Min.Y)
}

// Half is the part of an area that LeftHalf or RightHalf stands for.
func (l Layout) Half(area image.Rectangle) image.Rectangle {
	if middle := (area.Min.X + area.Max.X) / 2; l == LeftHalf {
		area.Max.X = middle
	} else {
		area.Min.X = middle
	}
	return area
}

// Centre is the middle of an area.
func Centre(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

// MonitorOf returns the monitor that holds the middle of a window, or else the first.
func MonitorOf(s Screen, w Window) image.Rectangle {
	monitors := s.Monitors()
	for _, monitor := range monitors {
		if Centre(w.Bounds).In(monitor) {
			return monitor
		}
	}
	return monitors[0]
}
