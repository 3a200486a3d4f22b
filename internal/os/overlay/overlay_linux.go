package overlay

import (
	"errors"
	"image"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"

	"jarvis/internal/os/x11"
)

// window is one that no manager sees, in the shape of the pieces, so it needs no compositor. They are its background,
// which the server repaints by itself.
type window struct {
	x       *x11.Display
	id      xproto.Window
	picture xproto.Pixmap
}

func show(whole image.Rectangle, pieces []*image.RGBA) (*window, error) {
	x, err := x11.Open()
	if err != nil {
		return nil, err
	}
	w := &window{x: x}
	if err := w.create(whole, pieces); err != nil {
		x.Close()
		return nil, err
	}
	return w, nil
}

func (w *window) create(whole image.Rectangle, pieces []*image.RGBA) error {
	c, screen := w.x.Conn(), w.x.Screen()
	if err := enableShapes(c); err != nil {
		return err
	}
	// A new connection has ids to spare.
	w.id, _ = xproto.NewWindowId(c)
	w.picture, _ = xproto.NewPixmapId(c)
	width, height := uint16(whole.Dx()), uint16(whole.Dy())
	xproto.CreatePixmap(c, screen.RootDepth, w.picture, xproto.Drawable(screen.Root), width, height)
	xproto.CreateWindow(c, screen.RootDepth, w.id, screen.Root, int16(whole.Min.X), int16(whole.Min.Y), width, height, 0,
		xproto.WindowClassInputOutput, screen.RootVisual, xproto.CwOverrideRedirect, []uint32{1})
	shape.Rectangles(c, shape.SoSet, shape.SkInput, xproto.ClipOrderingUnsorted, w.id, 0, 0, nil)
	return w.paint(whole, pieces)
}

// enableShapes stands for shape.Init, which also writes to a table of events that every connection reads without a lock.
// No event of the extension is asked for here.
func enableShapes(c *xgb.Conn) error {
	const name = "SHAPE"
	extension, err := xproto.QueryExtension(c, uint16(len(name)), name).Reply()
	if err != nil {
		return err
	}
	if !extension.Present {
		return errors.New("the X server has no SHAPE extension")
	}
	c.ExtLock.Lock()
	defer c.ExtLock.Unlock()
	c.Extensions[name] = extension.MajorOpcode
	return nil
}

func (w *window) paint(whole image.Rectangle, pieces []*image.RGBA) error {
	c := w.x.Conn()
	var outline []xproto.Rectangle
	for _, piece := range pieces {
		r := piece.Rect.Sub(whole.Min)
		outline = append(outline, xproto.Rectangle{X: int16(r.Min.X), Y: int16(r.Min.Y), Width: uint16(r.Dx()), Height: uint16(r.Dy())})
		send(c, xproto.Drawable(w.picture), w.x.GC(), w.x.Screen().RootDepth, piece, r.Min)
	}
	xproto.ChangeWindowAttributes(c, w.id, xproto.CwBackPixmap, []uint32{uint32(w.picture)})
	shape.Rectangles(c, shape.SoSet, shape.SkBounding, xproto.ClipOrderingUnsorted, w.id, 0, 0, outline)
	xproto.ClearArea(c, false, w.id, 0, 0, 0, 0)
	return xproto.MapWindowChecked(c, w.id).Check()
}

func (w *window) remove() {
	_ = xproto.DestroyWindowChecked(w.x.Conn(), w.id).Check() // it goes with the connection in any case
	w.x.Close()
}

// send passes a piece in bands, each of which fits one request.
func send(c *xgb.Conn, on xproto.Drawable, gc xproto.Gcontext, depth byte, piece *image.RGBA, at image.Point) {
	const mostPixels = 60_000
	r := piece.Rect
	band := max(1, mostPixels/max(1, r.Dx()))
	for top := r.Min.Y; top < r.Max.Y; top += band {
		bottom := min(top+band, r.Max.Y)
		xproto.PutImage(c, xproto.ImageFormatZPixmap, on, gc, uint16(r.Dx()), uint16(bottom-top),
			int16(at.X), int16(at.Y+top-r.Min.Y), 0, depth, blueFirst(piece, top, bottom))
	}
}
