package ocr

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type button struct {
	label      string
	font       []byte
	size       float64
	padding    int
	text, face uint32 // 0xRRGGBB
}

var buttons = []button{
	{label: "Place order", font: goregular.TTF, size: 13, padding: 8, text: 0xffffff, face: 0x0077cc},
	{label: "Empty basket", font: goregular.TTF, size: 13, padding: 2, text: 0xffffff, face: 0xcc2222},
	{label: "Track parcel", font: goregular.TTF, size: 14, padding: 5, text: 0xffffff, face: 0xf57c00},
	{label: "Subscribe", font: gobold.TTF, size: 22, padding: 6, text: 0xffffff, face: 0x28a745},
	{label: "Night mode", font: goregular.TTF, size: 14, padding: 8, text: 0x999999, face: 0x1e1e1e},
	{label: "Cancel", font: goregular.TTF, size: 13, padding: 4, text: 0x000000, face: 0xdddddd},
	{label: "Build", font: gobold.TTF, size: 44, padding: 4, text: 0x222222, face: 0xffffff},
}

func paint(rgb uint32) image.Image {
	return image.NewUniform(color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255})
}

// drawOn draws a button with its corner at a point, and returns the place of its label.
func (b button) drawOn(t *testing.T, page draw.Image, at image.Point) image.Rectangle {
	parsed, err := opentype.Parse(b.font)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: b.size, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	size := image.Pt(font.MeasureString(face, b.label).Ceil(), face.Metrics().Height.Ceil())
	label := image.Rectangle{Max: size}.Add(at).Add(image.Pt(b.padding, b.padding))
	draw.Draw(page, label.Inset(-b.padding), paint(b.face), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: page, Src: paint(b.text), Face: face, Dot: fixed.P(label.Min.X, label.Min.Y+face.Metrics().Ascent.Ceil())}
	pen.DrawString(b.label)
	return label
}

// whitePage returns a page with all the buttons, and the places of their labels.
func whitePage(t *testing.T) (*image.Gray, []image.Rectangle) {
	page := image.NewGray(image.Rect(0, 0, 240, 60*len(buttons)+40))
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	var labels []image.Rectangle
	for i, b := range buttons {
		labels = append(labels, b.drawOn(t, page, image.Pt(20, 20+60*i)))
	}
	return page, labels
}

func darkest(paper *image.Gray, area image.Rectangle) uint8 {
	shade := uint8(255)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		shade = min(shade, slices.Min(paper.Pix[paper.PixOffset(area.Min.X, y):paper.PixOffset(area.Max.X, y)]))
	}
	return shade
}

func TestAButtonLeavesItsLabelInBlackAndNothingElse(t *testing.T) {
	t.Parallel()
	page, labels := whitePage(t)
	paper := inkOnPaper(page)
	for i, label := range labels {
		if shade := darkest(paper, label); shade > 32 {
			t.Errorf("%q is no darker than %d", buttons[i].label, shade)
		}
		draw.Draw(paper, label.Inset(-1), image.White, image.Point{}, draw.Src)
	}
	if shade := darkest(paper, paper.Rect); shade != 255 {
		t.Errorf("there is ink of shade %d outside the labels", shade)
	}
}

func TestAnEmptyOrThinPictureHasNoInk(t *testing.T) {
	t.Parallel()
	for _, size := range []image.Point{{0, 0}, {1, 1}, {1, 90}, {90, 1}} {
		paper := inkOnPaper(image.NewGray(image.Rectangle{Max: size}))
		if paper.Rect.Size() != size || darkest(paper, paper.Rect) != 255 {
			t.Errorf("%v gives %v", size, paper)
		}
	}
}
