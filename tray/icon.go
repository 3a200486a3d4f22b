package tray

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

const iconSize = 64

// stroke is a line with round ends, in pixels from the icon's centre.
type stroke struct{ x1, y1, x2, y2, radius float64 }

func line(x1, y1, x2, y2, radius float64) stroke {
	return stroke{x1: x1, y1: y1, x2: x2, y2: y2, radius: radius}
}

func dot(x, y, radius float64) stroke { return line(x, y, x, y, radius) }

// icon is white marks on a coloured disc, which reads on light and dark panels.
type icon struct {
	disc  color.NRGBA
	marks []stroke
}

// No two icons differ by colour alone.
var icons = map[look]icon{
	idle: {
		disc:  color.NRGBA{R: 14, G: 132, B: 170},
		marks: []stroke{line(7, -15, 7, 7, 4), line(7, 7, 3, 14, 4), line(3, 14, -4, 15, 4), line(-4, 15, -10, 9, 4)},
	},
	listening: {
		disc:  color.NRGBA{R: 220, G: 50, B: 60},
		marks: []stroke{line(0, -11, 0, 2, 8), line(0, 8, 0, 18, 2.5), line(-9, 19, 9, 19, 2.5)},
	},
	thinking: {
		disc:  color.NRGBA{R: 130, G: 85, B: 220},
		marks: []stroke{dot(-15, 0, 5), dot(0, 0, 5), dot(15, 0, 5)},
	},
	acting: {
		disc:  color.NRGBA{R: 50, G: 105, B: 225},
		marks: []stroke{line(-6, -14, 9, 0, 4), line(9, 0, -6, 14, 4)},
	},
	asking: {
		disc:  color.NRGBA{R: 215, G: 115, B: 10},
		marks: []stroke{line(-9, -12, 0, -17, 3.5), line(0, -17, 9, -10, 3.5), line(9, -10, 0, 0, 3.5), line(0, 0, 0, 5, 3.5), dot(0, 17, 4)},
	},
	speaking: {
		disc:  color.NRGBA{R: 25, G: 150, B: 85},
		marks: []stroke{line(-17, -4, -17, 4, 3.5), line(-6, -16, -6, 16, 3.5), line(6, -10, 6, 10, 3.5), line(17, -4, 17, 4, 3.5)},
	},
	muted: {
		disc:  color.NRGBA{R: 115, G: 122, B: 132},
		marks: []stroke{line(-14, 0, 14, 0, 4)},
	},
	controlling: {
		disc:  color.NRGBA{R: 200, G: 45, B: 130},
		marks: []stroke{line(-9, -15, -9, 11, 3.5), line(-9, -15, 11, 3, 3.5), line(-9, 11, 11, 3, 3.5), line(1, 7, 7, 18, 3.5)},
	},
	troubled: {
		disc:  color.NRGBA{R: 190, G: 135, B: 0},
		marks: []stroke{line(0, -16, 0, 4, 4), dot(0, 16, 4.5)},
	},
}

// cover is how much of the pixel at x, y the stroke fills.
func (s stroke) cover(x, y float64) float64 {
	dx, dy := s.x2-s.x1, s.y2-s.y1
	along := max(0, min(1, ((x-s.x1)*dx+(y-s.y1)*dy)/max(1, dx*dx+dy*dy)))
	return max(0, min(1, s.radius+0.5-math.Hypot(x-s.x1-along*dx, y-s.y1-along*dy)))
}

// badges are dots in the icon's corners.
type badges struct {
	remote  bool // upper right: the model is on another machine
	micOpen bool // lower right
}

// pixel is the colour at x, y from the centre.
func (i icon) pixel(x, y float64, with badges) color.NRGBA {
	alpha := uint8(255 * dot(0, 0, iconSize/2-1).cover(x, y))
	if badge := dot(20, -20, 11).cover(x, y); with.remote && badge > 0 {
		return color.NRGBA{R: 255, G: 200, A: max(alpha, uint8(255*badge))}
	}
	if rim := dot(19, 19, 13).cover(x, y); with.micOpen && rim > 0 {
		pale := uint8(255 - 215*dot(19, 19, 10).cover(x, y))
		return color.NRGBA{R: 255, G: pale, B: pale, A: max(alpha, uint8(255*rim))}
	}
	var white float64
	for _, mark := range i.marks {
		white = max(white, mark.cover(x, y))
	}
	mix := func(c uint8) uint8 { return c + uint8(white*float64(255-c)) }
	return color.NRGBA{R: mix(i.disc.R), G: mix(i.disc.G), B: mix(i.disc.B), A: alpha}
}

// drawIcon returns a PNG.
func drawIcon(l look, with badges) []byte {
	const centre = iconSize/2 - 0.5
	drawing := icons[l]
	picture := image.NewNRGBA(image.Rect(0, 0, iconSize, iconSize))
	for y := range iconSize {
		for x := range iconSize {
			picture.SetNRGBA(x, y, drawing.pixel(float64(x)-centre, float64(y)-centre, with))
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // writing to memory cannot fail
	return file.Bytes()
}
