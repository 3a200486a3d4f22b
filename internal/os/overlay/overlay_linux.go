package overlay

import (
	"image"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"

	"jarvis/internal/os/x11"
)

// show makes a window that no manager sees, in the shape of the pieces, so it needs no compositor. They are its
// background, which the server repaints by itself.
func show(whole image.Rectangle, pieces []*image.RGBA) (remove func(), err error) {
	x, err := x11.Open()
	if err != nil {
		return nil, err
	}
	window, err := create(x, whole, pieces)
	if err != nil {
		x.Close()
		return nil, err
	}
	return func() {
		_ = xproto.DestroyWindowChecked(x.Conn(), window).Check() // it goes with the connection in any case
		x.Close()
	}, nil
}

func create(x *x11.Display, whole image.Rectangle, pieces []*image.RGBA) (xproto.Window, error) {
	c, depth := x.Conn(), x.Screen().RootDepth
	if err := shape.Init(c); err != nil {
		return 0, err
	}
	// A new connection has ids to spare.
	window, _ := xproto.NewWindowId(c)
	picture, _ := xproto.NewPixmapId(c)
	width, height := uint16(whole.Dx()), uint16(whole.Dy())
	xproto.CreatePixmap(c, depth, picture, xproto.Drawable(x.RootWin()), width, height)
	var outline []xproto.Rectangle
	for _, piece := range pieces {
		r := piece.Rect.Sub(whole.Min)
		outline = append(outline, xproto.Rectangle{X: int16(r.Min.X), Y: int16(r.Min.Y), Width: uint16(r.Dx()), Height: uint16(r.Dy())})
		paint(c, xproto.Drawable(picture), x.GC(), depth, piece, r.Min)
	}
	xproto.CreateWindow(c, depth, window, x.RootWin(), int16(whole.Min.X), int16(whole.Min.Y), width, height, 0,
		xproto.WindowClassInputOutput, x.Screen().RootVisual, xproto.CwBackPixmap|xproto.CwOverrideRedirect, []uint32{uint32(picture), 1})
	shape.Rectangles(c, shape.SoSet, shape.SkBounding, xproto.ClipOrderingUnsorted, window, 0, 0, outline)
	shape.Rectangles(c, shape.SoSet, shape.SkInput, xproto.ClipOrderingUnsorted, window, 0, 0, nil)
	return window, xproto.MapWindowChecked(c, window).Check()
}

// paint sends a piece in bands, each of which fits one request.
func paint(c *xgb.Conn, on xproto.Drawable, gc xproto.Gcontext, depth byte, piece *image.RGBA, at image.Point) {
	const mostPixels = 60_000
	r := piece.Rect
	band := max(1, mostPixels/max(1, r.Dx()))
	for top := r.Min.Y; top < r.Max.Y; top += band {
		bottom := min(top+band, r.Max.Y)
		xproto.PutImage(c, xproto.ImageFormatZPixmap, on, gc, uint16(r.Dx()), uint16(bottom-top),
			int16(at.X), int16(at.Y+top-r.Min.Y), 0, depth, blueFirst(piece, top, bottom))
	}
}
