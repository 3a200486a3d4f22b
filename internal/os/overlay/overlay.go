// Package overlay draws over all windows, and takes neither the focus nor a click.
package overlay

import (
	"image"
	"sync"
)

// Overlay shows one set of pieces at a time. The zero value is ready.
type Overlay struct {
	mu    sync.Mutex
	shown *window
	whole image.Rectangle
}

// Show replaces what is shown. Each piece is opaque, and its bounds are its place on the desktop, in physical pixels.
func (o *Overlay) Show(pieces []*image.RGBA) (err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	var whole image.Rectangle
	for _, piece := range pieces {
		whole = whole.Union(piece.Rect)
	}
	if o.shown != nil && whole == o.whole {
		return o.shown.paint(whole, pieces)
	}
	old := o.shown
	o.shown, o.whole = nil, whole
	if !whole.Empty() {
		o.shown, err = show(whole, pieces)
	}
	if old != nil { // only now, so that nothing flickers
		old.remove()
	}
	return err
}

// Hide returns once nothing is shown.
func (o *Overlay) Hide() { _ = o.Show(nil) } // which cannot fail

// blueFirst gives rows of a piece in the order of bytes that both systems take.
func blueFirst(piece *image.RGBA, top, bottom int) []byte {
	data := make([]byte, 0, 4*piece.Rect.Dx()*(bottom-top))
	for y := top; y < bottom; y++ {
		for x := piece.Rect.Min.X; x < piece.Rect.Max.X; x++ {
			c := piece.RGBAAt(x, y)
			data = append(data, c.B, c.G, c.R, 0xff)
		}
	}
	return data
}
