package marks

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// Slate is the colour behind a caption.
var Slate = color.RGBA{R: 0x1c, G: 0x22, B: 0x2b, A: 0xff}

var levelColour = color.RGBA{R: 0xf0, G: 0x50, B: 0x5a, A: 0xff}

// Caption is a strip near the bottom of a monitor, with a sound's level and as much of the end of some words as fits.
func Caption(words string, level float32, monitor image.Rectangle) []*image.RGBA {
	p := penFor(monitor, 1.4)
	piece := filled(image.Rect(0, 0, min(monitor.Dx(), 36*p.size), 2*p.size), Slate)
	margin := p.size / 2
	height := max(2, int(float64(3*margin)*math.Sqrt(float64(min(level, 1)))))
	draw.Draw(piece, image.Rect(margin, p.size-height/2, 2*margin, p.size+height/2), image.NewUniform(levelColour), image.Point{}, draw.Src)
	const most = 200
	rest := []rune(strings.Join(strings.Fields(words), " "))
	rest = rest[max(0, len(rest)-most):]
	for font.MeasureString(p.face, string(rest)).Ceil() > piece.Rect.Dx()-4*margin {
		rest = rest[1:]
	}
	writer := font.Drawer{Dst: piece, Src: image.White, Face: p.face, Dot: fixed.P(3*margin, p.size*4/3)}
	writer.DrawString(string(rest))
	p.put(piece, image.Pt(monitor.Min.X+(monitor.Dx()-piece.Rect.Dx())/2, monitor.Max.Y-6*p.size))
	return []*image.RGBA{piece}
}
