package mouse

import (
	"context"
	"encoding/json"
	"image"
	"regexp"
	"testing"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/testbed/fakedesk"
)

func turnOn(t *testing.T, desk *fakedesk.Desk) *fakedesk.Turn {
	return fakedesk.NewTurn(t, Mouse{Session: desk.Session()}.Tools()...)
}

// modelOn is a turn of a model that has looked at the screen, and so has read outside text.
func modelOn(t *testing.T, desk *fakedesk.Desk) *fakedesk.Turn {
	turn := turnOn(t, desk)
	turn.Caller.Model, turn.Caller.Tainted, turn.Answer = true, true, fakedesk.Yes
	turn.Caller.Saw(desk.FocusedID())
	return turn
}

func TestEachActionReachesItsPoint(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		const point, click = `{"x":300,"y":400}`, "left down at 300,400; left up at 300,400"
		for _, c := range []struct{ tool, params, text, input string }{
			{tool: "click", params: point, text: "Clicked at 300, 400.", input: click},
			{tool: "double_click", params: point, text: "Double-clicked at 300, 400.", input: click + "; " + click},
			{tool: "right_click", params: point, text: "Right-clicked at 300, 400.", input: "right down at 300,400; right up at 300,400"},
			{tool: "drag", params: `{"x1":200,"y1":500,"x2":300,"y2":400}`, text: "Dragged.", input: "left down at 200,500; left up at 300,400"},
			{tool: "move_mouse", params: point, text: "The pointer is at 300, 400."},
		} {
			desk := fakedesk.New()
			w, turn := desk.Open("Paint", "Untitled"), turnOn(t, desk)
			outcome := turn.Does(c.tool, c.params, c.text)
			fakedesk.Equal(t, act.Done.Is(outcome.Reply), true)
			fakedesk.Equal(t, desk.Input(w), c.input)
			fakedesk.Equal(t, fakedesk.Hinglish(turn.Does("get_mouse_position", "").Reply), "Pointer 300, 400 par hai.")
		}
	})
}

func TestAPointMustLieOnAMonitor(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		turn := turnOn(t, fakedesk.New(image.Rect(0, 0, 1280, 800), image.Rect(-800, 0, 0, 600)))
		turn.Does("click", `{"x":-800,"y":599}`)
		turn.Fails("click", `{"x":1280,"y":5}`, "1280, 5 is not on a screen; the desktop is 2080x800 at -800, 0")
		turn.Fails("move_mouse", `{"x":-5,"y":700}`, "not on a screen")
		turn.Fails("drag", `{"x1":5,"y1":5,"x2":5,"y2":800}`, "not on a screen")
	})
}

func TestTheModelClicksOnlyInAWindowAndWhileWhatItSawIsInFront(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		w, turn := desk.Open("Paint", "Untitled"), turnOn(t, desk)
		turn.Caller.Model, turn.Answer = true, fakedesk.Yes
		turn.IsDenied("click", `{"x":300,"y":400}`, "need a look")
		turn.IsDenied("move_mouse", `{"x":300,"y":400}`, "need a look")

		turn.Caller.Saw(w.ID)
		turn.IsDenied("click", `{"x":1270,"y":790}`, "not on the panel or the desktop")
		turn.Does("click", `{"x":300,"y":400}`)

		desk.Open("Updater", "Restart now?")
		turn.IsDenied("click", `{"x":300,"y":400}`, "need a look")
	})
}

func TestTheWindowUnderThePointIsJudgedAndNotTheFocusedOne(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		vault := desk.OpenAt(image.Rect(900, 0, 1280, 800), "KeePassXC", "Passwords")
		desk.Open("Paint", "Untitled")
		turn := turnOn(t, desk)
		turn.IsDenied("click", `{"x":1000,"y":400}`, "keeps passwords")
		turn.IsDenied("drag", `{"x1":300,"y1":400,"x2":1000,"y2":400}`, "keeps passwords")
		fakedesk.Equal(t, desk.Input(vault), "")
	})
}

func TestNothingIsClickedInAWindowThatOpenedDuringTheQuestion(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		desk.Open("Paint", "Untitled")
		turn := modelOn(t, desk)
		turn.Answer = func() bool {
			desk.Open("Updater", "Restart now?")
			return true
		}
		turn.Fails("right_click", `{"x":300,"y":400}`, "another window is at that place now")
		fakedesk.Equal(t, desk.Input(desk.Focused()), "")
		fakedesk.Equal(t, turn.Asked(), "Right-click at 300, 400 in Paint?")
		fakedesk.Equal(t, fakedesk.Hinglish(turn.Questions[0].Ask), "Paint mein 300, 400 par right-click karun?")
	})
}

func TestAYesForOneWindowCoversNoDragOutOfAnother(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		desk.OpenAt(image.Rect(900, 0, 1280, 800), "Files", "Documents")
		desk.Open("Mail", "Draft")
		turn := modelOn(t, desk)
		turn.Does("click", `{"x":300,"y":400}`)
		turn.Does("drag", `{"x1":200,"y1":400,"x2":300,"y2":400}`)
		turn.Does("drag", `{"x1":1000,"y1":400,"x2":300,"y2":400}`)
		fakedesk.Equal(t, turn.Asked(), "Click at 300, 400 in Mail?\nDrag from 1000, 400 to 300, 400 in Mail?")
	})
}

func TestADragThatIsStoppedLetsTheButtonGo(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		w, turn := desk.Open("Paint", "Untitled"), turnOn(t, desk)
		ctx, stop := context.WithCancel(t.Context())
		time.AfterFunc(time.Millisecond, stop)
		turn.Gate.Do(ctx, &turn.Caller, act.Call{Tool: "drag", Params: json.RawMessage(`{"x1":200,"y1":400,"x2":800,"y2":400}`)})
		if !regexp.MustCompile(`^left down at 200,400; left up at [2-7]\d\d,400$`).MatchString(desk.Input(w)) {
			t.Errorf("got %s", desk.Input(w))
		}
	})
}

func TestTheWheelTurnsOverTheFocusedWindow(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		w, turn := desk.Open("Reader", "Novel"), turnOn(t, desk)
		desk.MovePointer(image.Pt(150, 150))
		turn.Does("scroll", `{"amount":2}`, "Scrolled.")
		fakedesk.Equal(t, desk.Pointer(), image.Pt(150, 150))

		desk.MovePointer(image.Pt(1200, 50))
		turn.Does("scroll", `{"amount":-3}`)
		fakedesk.Equal(t, desk.Pointer(), desktop.Centre(w.Bounds))
		fakedesk.Equal(t, desk.Input(w), "scroll 2; scroll -3")
	})
}
