package marks

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"golang.org/x/image/draw"
)

var lineColour = color.RGBA{R: 0xe0, G: 0x20, B: 0x60, A: 0xff}

// Grid parts an area of a monitor into so many cells that a cell of a cell of a cell is one pixel.
type Grid struct{ Area, Monitor image.Rectangle }

// edges gives the borders of the cells along one side.
func edges(from, to, monitorLength int) []int {
	count := min(to-from, int(math.Ceil(math.Cbrt(float64(monitorLength)))))
	all := []int{from}
	for i := 1; i <= count; i++ {
		all = append(all, from+(to-from)*i/count)
	}
	return all
}

// Cells are in reading order.
func (g Grid) Cells() (cells []image.Rectangle) {
	xs, ys := edges(g.Area.Min.X, g.Area.Max.X, g.Monitor.Dx()), edges(g.Area.Min.Y, g.Area.Max.Y, g.Monitor.Dy())
	for row := 1; row < len(ys); row++ {
		for column := 1; column < len(xs); column++ {
			cells = append(cells, image.Rect(xs[column-1], ys[row-1], xs[column], ys[row]))
		}
	}
	return cells
}

// Pieces draws it, with numbers from first. A part of a monitor is too small for them, so it is shown enlarged, from a
// picture of the desktop.
func (g Grid) Pieces(first int, desktop image.Image) (pieces []*image.RGBA) {
	p, shown, zoom := penFor(g.Monitor, 1), g.Area, 1
	if g.Area != g.Monitor {
		zoom = max(1, min(g.Monitor.Dx()/g.Area.Dx(), g.Monitor.Dy()/g.Area.Dy())*3/4)
		lens := image.NewRGBA(image.Rectangle{Max: g.Area.Size().Mul(zoom)})
		draw.NearestNeighbor.Scale(lens, lens.Rect, desktop, g.Area, draw.Src, nil)
		p.put(lens, g.Area.Min.Add(g.Area.Max).Sub(lens.Rect.Size()).Div(2))
		shown, pieces = lens.Rect, append(pieces, lens)
	}
	line := max(1, p.size/12)
	var tags []*image.RGBA
	for i, cell := range g.Cells() {
		at := cell.Min.Sub(g.Area.Min).Mul(zoom).Add(shown.Min)
		if cell.Min.Y == g.Area.Min.Y {
			pieces = append(pieces, filled(image.Rect(at.X, shown.Min.Y, at.X+line, shown.Max.Y), lineColour))
		}
		if cell.Min.X == g.Area.Min.X {
			pieces = append(pieces, filled(image.Rect(shown.Min.X, at.Y, shown.Max.X, at.Y+line), lineColour))
		}
		tag := p.tag(strconv.Itoa(first + i))
		p.put(tag, at)
		tags = append(tags, tag)
	}
	return append(pieces, tags...)
}
