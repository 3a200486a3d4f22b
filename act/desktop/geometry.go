package desktop

import (
	"fmt"
	"image"
	"slices"
)

// Describe words an area for the model.
func Describe(area image.Rectangle) string {
	return fmt.Sprintf("%dx%d at %d, %d", area.Dx(), area.Dy(), area.Min.X, area.Min.Y)
}

// Half is the part of an area that LeftHalf or RightHalf stands for.
func (l Layout) Half(area image.Rectangle) image.Rectangle {
	middle := (area.Min.X + area.Max.X) / 2
	if l == LeftHalf {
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

// OnScreen checks that a point lies on a monitor.
func OnScreen(s Screen, point image.Point) error {
	if slices.ContainsFunc(s.Monitors(), point.In) {
		return nil
	}
	whole := Bounds(s)
	return replies.Say("off_screen").Int("x", point.X).Int("y", point.Y).
		Int("width", whole.Dx()).Int("height", whole.Dy()).Int("left", whole.Min.X).Int("top", whole.Min.Y).Err()
}

// WindowAt returns the frontmost window at a point, or the zero Window.
func WindowAt(d Desktop, at image.Point) Window {
	windows, _ := d.Windows() // with no list, no window is known to be there
	for _, w := range windows {
		if at.In(w.Bounds) && !w.Minimised {
			return w
		}
	}
	return Window{}
}

// OnNextMonitor gives a window's bounds at the same part of the next monitor.
func OnNextMonitor(s Screen, w Window) (image.Rectangle, error) {
	monitors, from := s.Monitors(), MonitorOf(s, w)
	if len(monitors) < 2 {
		return w.Bounds, replies.Say("one_monitor").Err()
	}
	to := monitors[(slices.Index(monitors, from)+1)%len(monitors)]
	carry := func(p image.Point) image.Point {
		return to.Min.Add(image.Pt((p.X-from.Min.X)*to.Dx()/from.Dx(), (p.Y-from.Min.Y)*to.Dy()/from.Dy()))
	}
	return image.Rectangle{Min: carry(w.Bounds.Min), Max: carry(w.Bounds.Max)}, nil
}
