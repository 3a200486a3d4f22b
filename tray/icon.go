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

// icons are white marks on a coloured disc, which reads on light and dark panels. No two differ by colour alone.
var icons = map[look]struct {
	disc  color.NRGBA
	marks []stroke
}{
	idle:      {color.NRGBA{14, 132, 170, 255}, []stroke{{7, -15, 7, 7, 4}, {7, 7, 3, 14, 4}, {3, 14, -4, 15, 4}, {-4, 15, -10, 9, 4}}},
	listening: {color.NRGBA{220, 50, 60, 255}, []stroke{{0, -11, 0, 2, 8}, {0, 8, 0, 18, 2.5}, {-9, 19, 9, 19, 2.5}}},
	thinking:  {color.NRGBA{130, 85, 220, 255}, []stroke{{-15, 0, -15, 0, 5}, {0, 0, 0, 0, 5}, {15, 0, 15, 0, 5}}},
	acting:    {color.NRGBA{50, 105, 225, 255}, []stroke{{-6, -14, 9, 0, 4}, {9, 0, -6, 14, 4}}},
	asking:    {color.NRGBA{215, 115, 10, 255}, []stroke{{-9, -12, 0, -17, 3.5}, {0, -17, 9, -10, 3.5}, {9, -10, 0, 0, 3.5}, {0, 0, 0, 5, 3.5}, {0, 17, 0, 17, 4}}},
	speaking:  {color.NRGBA{25, 150, 85, 255}, []stroke{{-17, -4, -17, 4, 3.5}, {-6, -16, -6, 16, 3.5}, {6, -10, 6, 10, 3.5}, {17, -4, 17, 4, 3.5}}},
	muted:     {color.NRGBA{115, 122, 132, 255}, []stroke{{-14, 0, 14, 0, 4}}},
	troubled:  {color.NRGBA{190, 135, 0, 255}, []stroke{{0, -16, 0, 4, 4}, {0, 16, 0, 16, 4.5}}},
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

// drawIcon returns a PNG.
func drawIcon(l look, with badges) []byte {
	icon, picture := icons[l], image.NewNRGBA(image.Rect(0, 0, iconSize, iconSize))
	for i := range iconSize * iconSize {
		x, y := float64(i%iconSize)-iconSize/2+0.5, float64(i/iconSize)-iconSize/2+0.5
		var white float64
		for _, mark := range icon.marks {
			white = max(white, mark.cover(x, y))
		}
		mix := func(c uint8) uint8 { return c + uint8(white*float64(255-c)) }
		alpha := uint8(255 * stroke{radius: iconSize/2 - 1}.cover(x, y))
		picture.SetNRGBA(i%iconSize, i/iconSize, color.NRGBA{mix(icon.disc.R), mix(icon.disc.G), mix(icon.disc.B), alpha})
		if rim := (stroke{19, 19, 19, 19, 13}).cover(x, y); with.micOpen && rim > 0 {
			pale := uint8(255 - 215*stroke{19, 19, 19, 19, 10}.cover(x, y))
			picture.SetNRGBA(i%iconSize, i/iconSize, color.NRGBA{255, pale, pale, max(alpha, uint8(255*rim))})
		}
		if badge := (stroke{20, -20, 20, -20, 11}).cover(x, y); with.remote && badge > 0 {
			picture.SetNRGBA(i%iconSize, i/iconSize, color.NRGBA{255, 200, 0, max(alpha, uint8(255*badge))})
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // writing to memory cannot fail
	return file.Bytes()
}
