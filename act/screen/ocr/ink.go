package ocr

import (
	"image"
	"slices"
)

const (
	// A pixel this close to its background is grain, not ink.
	grain = 12
	// Ink fainter than this stays grey, or every speck and shadow would turn black.
	faintest = 96
	// tile is the side of the squares in which the strongest ink is looked for.
	tile = 8
	// A straight run of ink this long is a line, not a part of a letter. A heading's stems are longer than its bars.
	lineWidth, lineHeight = 26, 56
)

// inkOnPaper redraws a screen as black text on white, whatever the colours of each button and bar, and takes the borders
// away, since an engine skips text that stands in a box.
func inkOnPaper(screen *image.Gray) *image.Gray {
	ink := image.NewGray(screen.Rect)
	for i, shade := range background(screen) {
		ink.Pix[i] = max(grain, difference(screen.Pix[i], shade)) - grain
	}
	letters := &image.Gray{Pix: slices.Clone(ink.Pix), Stride: ink.Stride, Rect: ink.Rect}
	eraseLines(ink, letters, across(ink), lineWidth)
	eraseLines(ink, letters, down(ink), lineHeight)

	// Each label is darkened by its own contrast: one gain for all would leave white on orange pale, and blot black on white.
	strongest, width := strongestNearby(letters), screen.Rect.Dx()
	paper := image.NewGray(screen.Rect)
	for i, amount := range letters.Pix {
		full := max(faintest, strongest.GrayAt(i%width/tile, i/width/tile).Y)
		paper.Pix[i] = uint8(255 - 255*int(amount)/int(full))
	}
	return paper
}

// strongestNearby has a pixel for each tile: the strongest ink in that tile and those around it.
func strongestNearby(ink *image.Gray) *image.Gray {
	width, height := ink.Rect.Dx(), ink.Rect.Dy()
	tiles := image.NewGray(image.Rect(0, 0, width/tile+1, height/tile+1))
	for i, amount := range ink.Pix {
		if amount == 0 {
			continue
		}
		x, y := i%width/tile, i/width/tile
		around := image.Rect(x-1, y-1, x+2, y+2).Intersect(tiles.Rect)
		for row := around.Min.Y; row < around.Max.Y; row++ {
			for j := tiles.PixOffset(around.Min.X, row); j < tiles.PixOffset(around.Max.X, row); j++ {
				tiles.Pix[j] = max(tiles.Pix[j], amount)
			}
		}
	}
	return tiles
}

// eraseLines clears in a copy of the ink what are long runs in the original: underlines, and borders within one surface.
func eraseLines(ink, cleared *image.Gray, d direction, length int) {
	// An even shade tells a line from letters that touch.
	const leastInk, unevenStep = 8, 16
	for line := range d.lines {
		start := 0
		for n := 0; n <= d.length; n++ {
			i := line*d.lineStep + n*d.step
			if n < d.length && ink.Pix[i] > leastInk && (n == start || difference(ink.Pix[i], ink.Pix[i-d.step]) < unevenStep) {
				continue
			}
			for j := start; n-start >= length && j < n; j++ {
				cleared.Pix[line*d.lineStep+j*d.step] = 0
			}
			start = n + 1
		}
	}
}
