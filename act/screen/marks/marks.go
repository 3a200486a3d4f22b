// Package marks draws numbers and grids, as pieces for an overlay.
package marks

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Paper is the colour behind a number.
var Paper = color.RGBA{R: 0xff, G: 0xd8, B: 0x2e, A: 0xff}

var typeface = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(gobold.TTF) // it is built in
	return f
})

// pen writes in a size that suits one monitor, in its own pixels.
type pen struct {
	face    font.Face
	size    int
	monitor image.Rectangle
}

func penFor(monitor image.Rectangle, times float64) pen {
	const least, linesOnAMonitor = 12, 72
	size := int(times * float64(max(least, min(monitor.Dx(), monitor.Dy())/linesOnAMonitor)))
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull})
	return pen{face: face, size: size, monitor: monitor}
}

func filled(area image.Rectangle, c color.Color) *image.RGBA {
	piece := image.NewRGBA(area)
	draw.Draw(piece, area, image.NewUniform(c), image.Point{}, draw.Src)
	return piece
}

// tag is a text in a box, at the origin.
func (p pen) tag(text string) *image.RGBA {
	margin := p.size / 4
	piece := filled(image.Rect(0, 0, font.MeasureString(p.face, text).Ceil()+2*margin, p.size+margin), color.Black)
	draw.Draw(piece, piece.Rect.Inset(1), image.NewUniform(Paper), image.Point{}, draw.Src)
	writer := font.Drawer{Dst: piece, Src: image.Black, Face: p.face, Dot: fixed.P(margin, p.size)}
	writer.DrawString(text)
	return piece
}

// put moves a piece's corner to a point, or as near as the monitor allows.
func (p pen) put(piece *image.RGBA, at image.Point) {
	last := p.monitor.Max.Sub(piece.Rect.Size())
	at = image.Pt(max(p.monitor.Min.X, min(at.X, last.X)), max(p.monitor.Min.Y, min(at.Y, last.Y)))
	piece.Rect = piece.Rect.Sub(piece.Rect.Min).Add(at)
}

// Numbers tags each area at its top left, from 1. A tag that would hide another moves along its area.
func Numbers(areas []image.Rectangle, monitors []image.Rectangle) (pieces []*image.RGBA) {
	var pens []pen
	for _, monitor := range monitors {
		pens = append(pens, penFor(monitor, 1))
	}
	for i, area := range areas {
		p := pens[max(0, slices.IndexFunc(monitors, area.Min.In))]
		piece := p.tag(strconv.Itoa(i + 1))
		hides := func(other *image.RGBA) bool { return other.Rect.Overlaps(piece.Rect) }
		at := area.Min.Sub(piece.Rect.Size().Div(2))
		for p.put(piece, at); at.X < area.Max.X-p.size && slices.ContainsFunc(pieces, hides); p.put(piece, at) {
			at.X += p.size / 2
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// Banner is a large text at the top of a monitor.
func Banner(text string, monitor image.Rectangle) []*image.RGBA {
	p := penFor(monitor, 3)
	piece := p.tag(text)
	p.put(piece, image.Pt(monitor.Min.X+(monitor.Dx()-piece.Rect.Dx())/2, monitor.Min.Y+p.size))
	return []*image.RGBA{piece}
}

// Over draws pieces on a picture of an area.
func Over(picture image.Image, area image.Rectangle, pieces []*image.RGBA) *image.RGBA {
	whole := image.NewRGBA(area)
	draw.Draw(whole, area, picture, picture.Bounds().Min, draw.Src)
	for _, piece := range pieces {
		draw.Draw(whole, piece.Rect, piece, piece.Rect.Min, draw.Src)
	}
	return whole
}
