package ocr

import "image"

const (
	// Neighbours this close in shade belong together, which lets a surface have a gradient.
	evenStep = 3
	// A patch with this many pixels is a surface whatever its shape.
	largePatch = 3000
)

// surfaceID tells surfaces apart: the page, and each bar, field and button's face. Their ids are positive.
type surfaceID int32

const (
	unseen surfaceID = 0
	// A mark is what is drawn on a surface: a letter, an icon, a photograph.
	mark surfaceID = -1
	// A seam parts two surfaces: a border, or the blurred rim of a button.
	seam surfaceID = -2
)

// findSurfaces gives each pixel the id of its surface, or calls it a mark.
func findSurfaces(screen *image.Gray) []surfaceID {
	ids := make([]surfaceID, len(screen.Pix))
	var pixels []int32
	for start := range ids {
		if ids[start] != unseen {
			continue
		}
		pixels = flood(screen, ids, start, pixels[:0])
		if !isSurface(pixels, screen.Rect.Dx()) {
			for _, i := range pixels {
				ids[i] = mark
			}
		}
	}
	return ids
}

// flood gives a new id to the patch of even shade around a pixel, and appends its pixels to an empty list.
func flood(screen *image.Gray, ids []surfaceID, start int, pixels []int32) []int32 {
	width, id := screen.Rect.Dx(), surfaceID(start+1)
	ids[start] = id
	pixels = append(pixels, int32(start))
	for done := 0; done < len(pixels); done++ {
		from := int(pixels[done])
		x := from % width
		neighbours := [...]int{from - width, from + width, from - min(x, 1), from + min(width-1-x, 1)}
		for _, to := range neighbours {
			if to >= 0 && to < len(ids) && ids[to] == unseen && difference(screen.Pix[from], screen.Pix[to]) <= evenStep {
				ids[to] = id
				pixels = append(pixels, int32(to))
			}
		}
	}
	return pixels
}

// isSurface tells the face of a button from a thick letter, which is as even in shade but has no box's shape.
func isSurface(pixels []int32, width int) bool {
	const leastWidth, leastHeight = 20, 10
	if len(pixels) >= largePatch {
		return true
	}
	if len(pixels) < leastWidth*leastHeight/2 {
		return false
	}
	var box image.Rectangle
	for _, i := range pixels {
		x, y := int(i)%width, int(i)/width
		box = box.Union(image.Rect(x, y, x+1, y+1))
	}
	if box.Dx() < leastWidth || box.Dy() < leastHeight {
		return false
	}
	var top, bottom int
	for _, i := range pixels {
		switch int(i) / width {
		case box.Min.Y:
			top++
		case box.Max.Y - 1:
			bottom++
		}
	}
	filled := float64(len(pixels)) / float64(box.Dx()*box.Dy())
	wide := 4*box.Dx() >= 5*box.Dy()
	// Round corners shorten the top and the bottom by at most the height.
	boxed := min(top, bottom) >= max(box.Dx()-box.Dy(), box.Dx()/2)
	return filled >= 0.75 || (wide && filled >= 0.65) || (wide && boxed && filled >= 0.4)
}

func difference(a, b uint8) uint8 { return max(a, b) - min(a, b) }
