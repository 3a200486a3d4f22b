package ocr

import (
	"image"
	"iter"
	"slices"
)

const (
	widestSeam = 4
	// A longer run of marks is taken for a picture, which has a background of its own.
	widestStroke = 48
	// reach is how far around a pixel its background is looked for, where it lies on no surface.
	reach = 8
)

// direction is a way through a picture's pixels: along its rows, or down its columns.
type direction struct{ lines, length, lineStep, step int }

func across(picture *image.Gray) direction {
	return direction{lines: picture.Rect.Dy(), length: picture.Rect.Dx(), lineStep: picture.Stride, step: 1}
}

func down(picture *image.Gray) direction {
	return direction{lines: picture.Rect.Dx(), length: picture.Rect.Dy(), lineStep: 1, step: picture.Stride}
}

// gap is a run of marks in a row or a column, given by the pixels before and after it.
type gap struct{ before, after int }

// gaps yields the runs of marks that are no longer than a limit.
func (d direction) gaps(ids []surfaceID, longest int) iter.Seq[gap] {
	return func(yield func(gap) bool) {
		for line := range d.lines {
			run := longest + 1 // one that starts at the picture's edge has nothing before it
			for n := range d.length {
				i := line*d.lineStep + n*d.step
				if ids[i] == mark {
					run++
					continue
				}
				if run > 0 && run <= longest && !yield(gap{before: i - (run+1)*d.step, after: i}) {
					return
				}
				run = 0
			}
		}
	}
}

// background returns the shades of a screen without its text: behind a letter is the surface on both sides of it.
// Seams count as background, so that they leave no ink.
func background(screen *image.Gray) []uint8 {
	ids := findSurfaces(screen)
	findSeams(ids, across(screen))
	findSeams(ids, down(screen))
	shades := slices.Clone(screen.Pix)
	unknown := make([]bool, len(ids))
	for i, id := range ids {
		unknown[i] = id == mark
	}
	for _, d := range []direction{across(screen), down(screen)} {
		for g := range d.gaps(ids, widestStroke) {
			if ids[g.before] != ids[g.after] || ids[g.before] == seam {
				continue
			}
			for i := g.before + d.step; i < g.after; i += d.step {
				if unknown[i] {
					shades[i], unknown[i] = screen.Pix[g.before], false
				}
			}
		}
	}
	guessBackground(screen, shades, unknown)
	return shades
}

// findSeams renames the thin runs of marks that have something different on each side.
func findSeams(ids []surfaceID, d direction) {
	for g := range d.gaps(ids, widestSeam) {
		if ids[g.before] == ids[g.after] {
			continue
		}
		for i := g.before + d.step; i < g.after; i += d.step {
			ids[i] = seam
		}
	}
}

// guessBackground fills in the unknown shades, as on a photograph, with the commonest in a sliding square.
// That is only a last resort, since it is wrong in a button's corners and among bold letters.
func guessBackground(screen *image.Gray, shades []uint8, unknown []bool) {
	width, height := screen.Rect.Dx(), screen.Rect.Dy()
	for y := range height {
		if !slices.Contains(unknown[y*width:(y+1)*width], true) {
			continue
		}
		var counts [32]int
		column := func(x, change int) {
			for row := max(0, y-reach); x >= 0 && x < width && row <= min(height-1, y+reach); row++ {
				counts[screen.Pix[row*width+x]>>3] += change
			}
		}
		for x := -reach; x < width; x++ {
			column(x+reach, 1)
			column(x-reach-1, -1)
			if x >= 0 && unknown[y*width+x] {
				commonest := slices.Index(counts[:], slices.Max(counts[:]))
				shades[y*width+x] = uint8(commonest<<3 + 4)
			}
		}
	}
}
