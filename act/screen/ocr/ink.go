package ocr

import "image"

const (
	// reach is how far around a pixel its background is looked for.
	reach = 8
	// A straight run of ink this long is a border, not a part of a letter.
	borderLength = 26
)

// inkOnPaper redraws a screen as dark text on white, whatever the colours of each button and bar, and takes the borders
// away, since an engine skips text that stands in a box.
func inkOnPaper(screen *image.Gray) *image.Gray {
	width, height := screen.Rect.Dx(), screen.Rect.Dy()
	ink := image.NewGray(screen.Rect)
	for y := range height {
		// The background is the commonest shade in a sliding square.
		var shades [32]int
		column := func(x, change int) {
			for row := max(0, y-reach); x >= 0 && x < width && row <= min(height-1, y+reach); row++ {
				shades[screen.Pix[row*width+x]>>3] += change
			}
		}
		for x := -reach; x < width; x++ {
			column(x+reach, 1)
			if column(x-reach-1, -1); x < 0 {
				continue
			}
			commonest := 0
			for shade, count := range shades {
				if count > shades[commonest] {
					commonest = shade
				}
			}
			contrast := int(screen.Pix[y*width+x]) - (commonest<<3 + 4)
			ink.Pix[y*width+x] = uint8(min(255, max(0, max(contrast, -contrast)-12)*3/2))
		}
	}
	paper := image.NewGray(screen.Rect)
	for i, amount := range ink.Pix {
		paper.Pix[i] = 255 - amount
	}
	eraseRuns(ink, paper, height, width, width, 1)
	eraseRuns(ink, paper, width, height, 1, width)
	return paper
}

// eraseRuns whitens the long runs of ink along each of some lines.
func eraseRuns(ink, paper *image.Gray, lines, length, lineStep, step int) {
	for line := range lines {
		start := 0
		for i := 0; i <= length; i++ {
			if i < length && ink.Pix[line*lineStep+i*step] > 10 && (i == start || near(ink.Pix[line*lineStep+i*step], ink.Pix[line*lineStep+(i-1)*step])) {
				continue
			}
			for j := start; i-start >= borderLength && j < i; j++ {
				paper.Pix[line*lineStep+j*step] = 255
			}
			start = i + 1
		}
	}
}

// near tells the even shade of a border from letters that touch.
func near(a, b uint8) bool { return max(a, b)-min(a, b) < 24 }
