// Package ocr reads the text in a picture of the screen: with Tesseract on Linux, and with Windows' own engine.
package ocr

import (
	"context"
	"image"
	"image/draw"
	"strconv"
	"strings"
	"time"

	xdraw "golang.org/x/image/draw"
)

// Word is a word, with its place relative to the picture's corner.
type Word struct {
	Text   string
	Bounds image.Rectangle
}

// Read returns the words in a picture.
func Read(ctx context.Context, picture image.Image) ([]Word, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	size := picture.Bounds().Size()
	grey := image.NewGray(image.Rectangle{Max: size})
	draw.Draw(grey, grey.Bounds(), picture, picture.Bounds().Min, draw.Src)
	scale := scaleFor(size, longestSide)
	large := image.NewGray(image.Rectangle{Max: times(size, scale)})
	xdraw.CatmullRom.Scale(large, large.Bounds(), inkOnPaper(grey), grey.Bounds(), draw.Src, nil)
	words, err := recognise(ctx, large)
	for i, word := range words {
		words[i].Bounds = image.Rectangle{Min: times(word.Bounds.Min, 1/scale), Max: times(word.Bounds.Max, 1/scale)}
	}
	return words, err
}

// scaleFor enlarges all but a very wide picture, since the engines are made for print, where letters have more pixels.
func scaleFor(size image.Point, longest int) float64 {
	scale := 2.0
	if size.X > 2560 {
		scale = 1
	}
	return min(scale, float64(longest)/float64(max(size.X, size.Y, 1)))
}

func times(p image.Point, factor float64) image.Point {
	return image.Pt(int(float64(p.X)*factor), int(float64(p.Y)*factor))
}

// parseWord reads the fields left, top, width and height, and a text.
func parseWord(box []string, text string) (Word, bool) {
	var n [4]int
	for i := range n {
		n[i], _ = strconv.Atoi(box[i]) // a heading gives an empty box
	}
	word := Word{Text: strings.TrimSpace(text), Bounds: image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3])}
	return word, word.Text != "" && !word.Bounds.Empty()
}
