package screen

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"regexp"
	"strconv"

	"golang.org/x/image/draw"

	"jarvis/act"
	"jarvis/act/desktop"
)

// longestSide bounds the picture that a model gets, since its tokens grow with its area.
const longestSide = 1024

type lookParams struct {
	Question string `json:"question" max:"1000"`
}

// look shows the screen to the model in a request of its own, so the picture is never stored and never stays in the context.
func (f family) look() act.Tool {
	return act.New(act.Spec[lookParams]{
		Name: "look_at_screen", Description: "see the screen and answer a question about it",
		Traits: act.Traits{
			Reads: true, Outside: true, Leads: true, Doing: replies.Say("doing.look_at_screen"),
			Then: []string{
				"click", "click_element", "get_clipboard", "read_file", "edit_file", "write_file", "run_python_script", "run_python_code",
			},
		},
		Plan: func(_ context.Context, caller *act.Caller, p lookParams) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) { return f.lookFor(ctx, caller, p.Question) }}, nil
		},
	})
}

const lookPrompt = "%s\nAnswer briefly, and quote text exactly. This picture is %d by %d pixels; write any place in it as (x, y)."

func (f family) lookFor(ctx context.Context, caller *act.Caller, question string) (act.Result, error) {
	d, err := f.Session.Settled(ctx)
	if err != nil {
		return act.Result{}, err
	}
	w := d.Focused()
	area := desktop.MonitorOf(d, w)
	picture, err := capture(d, area)
	if err != nil {
		return act.Result{}, err
	}
	file, size := scaled(picture)
	answer, err := f.See(ctx, file, fmt.Sprintf(lookPrompt, question, size.X, size.Y))
	if err != nil && ctx.Err() == nil { // a model that cannot see gets the text
		return f.readWindow(ctx, caller, readParams{})
	}
	caller.Saw(w.ID)
	return act.Result{Text: onDesktop(answer, size, area)}, err
}

func scaled(picture image.Image) ([]byte, image.Point) {
	size := picture.Bounds().Size()
	if longest := max(size.X, size.Y); longest > longestSide {
		size = size.Mul(longestSide).Div(longest)
	}
	small := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(small, small.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, small) // writing to memory cannot fail
	return file.Bytes(), size
}

// placePattern is a pair in brackets that is not a function's arguments in quoted code.
var placePattern = regexp.MustCompile(`\B\((?:x ?[=:] ?)?(\d{1,5}), ?(?:y ?[=:] ?)?(\d{1,5})\)`)

// onDesktop turns the places in an answer from the picture's pixels into the desktop's.
func onDesktop(answer string, size image.Point, area image.Rectangle) string {
	return placePattern.ReplaceAllStringFunc(answer, func(place string) string {
		found := placePattern.FindStringSubmatch(place)
		x, _ := strconv.Atoi(found[1])
		y, _ := strconv.Atoi(found[2])
		return fmt.Sprintf("(%d, %d)", area.Min.X+(x*area.Dx()+size.X/2)/size.X, area.Min.Y+(y*area.Dy()+size.Y/2)/size.Y)
	})
}
