package screen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/ocr"
	"jarvis/internal/testbed/fakedesk"
)

// viewer is a turn with the screen's tools, with a recogniser and a model that the test scripts.
type viewer struct {
	*fakedesk.Turn
	desk   *fakedesk.Desk
	folder string
	drawn  overlay
	words  []ocr.Word // what the recogniser reads in any picture
	fault  error      // or why it cannot
	see    func(picture []byte, question string) (string, error)
}

func newViewer(t *testing.T, monitors ...image.Rectangle) *viewer {
	v := &viewer{desk: fakedesk.New(monitors...), folder: filepath.Join(t.TempDir(), "Screenshots")}
	see := func(_ context.Context, picture []byte, question string) (string, error) {
		return v.see(picture, question)
	}
	f := Screen{Session: v.desk.Session(), See: see, Overlay: &v.drawn}.family()
	f.readWords = func(context.Context, image.Image) ([]ocr.Word, error) { return slices.Clone(v.words), v.fault }
	f.folder = func() string { return v.folder }
	t.Cleanup(f.board.hide)
	v.Turn = fakedesk.NewTurn(t, f.all()...)
	return v
}

// overlay counts the pieces that are shown.
type overlay struct{ atomic.Int64 }

func (o *overlay) Show(pieces []*image.RGBA) error {
	o.Store(int64(len(pieces)))
	return nil
}

func (o *overlay) Hide() { o.Store(0) }

// box is an area of 40 by 20 around a point.
func box(x, y int) image.Rectangle { return image.Rect(x-20, y-10, x+20, y+10) }

func control(role desktop.Role, name string, x, y int) desktop.Element {
	return desktop.Element{Role: role, Name: name, Bounds: box(x, y)}
}

// printed lays words out side by side, the first around a point of the picture.
func printed(text string, x, y int) (words []ocr.Word) {
	for i, word := range strings.Fields(text) {
		words = append(words, ocr.Word{Text: word, Bounds: box(x+44*i, y)})
	}
	return words
}

func clickAt(x, y int) string { return fmt.Sprintf("left down at %d,%d; left up at %[1]d,%[2]d", x, y) }

func TestAWindowIsReadInOrderAndWithoutItsPasswordField(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		account := control(desktop.Field, "Account", 300, 300)
		account.Text = "asha"
		v.desk.Open("Browser", "Sign in",
			control("button", "OK", 400, 602), control(desktop.Label, "OK", 400, 602), control("button", "Cancel", 300, 600),
			control(desktop.Password, "Secret", 300, 400), account, control(desktop.Label, "Welcome", 300, 200))
		v.words = printed("unused", 50, 50)
		read := v.Does("read_screen", "")
		fakedesk.Equal(t, read.Text, "Sign in\nWelcome\n[field Account] asha\n[button Cancel] [button OK]")
		fakedesk.Equal(t, read.Say, "Welcome\nasha")
		fakedesk.Equal(t, read.Outside, true)
	})
}

func TestThePixelsAreReadWhereTheTreeSaysLittleButNotInAPasswordField(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		v.desk.Open("Browser", "News", control("button", "Back", 150, 150), control(desktop.Password, "", 300, 400))
		v.words = slices.Concat(printed("Rain today", 50, 200), printed("8ack", 50, 50), printed("hunter2", 200, 300))
		fakedesk.Equal(t, v.Does("read_screen", "").Text, "News\n[button Back]\nRain today")

		v.words, v.fault = nil, errors.New("no engine")
		v.Does("read_screen", "", "[button Back]")
		v.desk.Open("Game", "Chess")
		v.Fails("read_screen", "", "no engine")
		v.fault = nil
		fakedesk.Equal(t, fakedesk.Hinglish(v.Does("read_screen", "").Reply), "Mujhe wahan koi text nahi dikh raha.")
	})
}

func TestTheModelGetsALongWindowInPages(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		text := strings.Repeat("word ", 500) + "The end"
		v.desk.Open("Editor", "Novel", desktop.Element{Role: desktop.Field, Text: text, Bounds: fakedesk.WindowArea})
		v.Caller.Model = true
		fakedesk.Equal(t, v.Does("read_screen", "", "[page 1 of 2").More, true)
		fakedesk.Equal(t, v.Does("read_screen", `{"page":2}`, "The end").More, false)
		v.Fails("read_screen", `{"page":3}`, "no page 3")
	})
}

func TestFindingATextGivesItsPlacesAndCountsAsALook(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		w := v.desk.Open("Editor", "Letter", control("button", "Save As", 400, 200), control(desktop.Label, "Save", 300, 300))
		v.Caller.Model = true
		missing := v.Does("find_text_on_screen", `{"search_text":"Print"}`, `"Print" is not on the screen.`)
		fakedesk.Equal(t, missing.Outside, false)
		fakedesk.Equal(t, v.Caller.CheckSeen(w.ID) == nil, false)

		found := v.Does("find_text_on_screen", `{"search_text":"save"}`)
		fakedesk.Equal(t, found.Text, "button \"Save As\" at 400, 200\n\"Save\" at 300, 300")
		fakedesk.Equal(t, found.Say, "I see it in 2 places.")
		fakedesk.Equal(t, found.Outside, true)
		fakedesk.Equal(t, v.Caller.CheckSeen(w.ID), nil)

		v.words = printed(strings.Repeat("echo ", 12), 50, 50)
		v.Does("find_text_on_screen", `{"search_text":"echo"}`, "\"echo\" at 50, 50\n", "\n2 more")
	})
}

func TestTheBestMatchInTheTreeIsClicked(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		for name, y := range map[string]int{"save": 300, "Save button": 300, "as": 400, "+": 500} {
			v := newViewer(t)
			w := v.desk.Open("Editor", "Letter", control(desktop.Label, "Save", 300, 200),
				control("button", "Save", 300, 300), control("button", "Save As", 300, 400), control("button", "+", 300, 500))
			v.Does("click_element", `{"name":"`+name+`"}`, "Clicked "+name+".")
			fakedesk.Equal(t, v.desk.Input(w), clickAt(300, y))
		}
	})
}

func TestALabelInThePixelsMayBeMisreadButNotItsNumber(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		v.words = slices.Concat(printed("Subscrlbo", 50, 50), printed("Room 13", 50, 100),
			printed("Save as", 50, 150), printed("@ Save", 50, 200))
		for name, want := range map[string]string{"subscribe": clickAt(150, 150), "room 13": clickAt(172, 200), "save": clickAt(194, 300)} {
			w := v.desk.Open("Game", "Menu")
			v.Does("click_element", `{"name":"`+name+`"}`)
			fakedesk.Equal(t, v.desk.Input(w), want)
		}
		v.Fails("click_element", `{"name":"Room 12"}`, "nothing in this window is called Room 12")
	})
}

func TestOfTwoEqualMatchesNoneIsClicked(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		w := v.desk.Open("Browser", "Orders", control("button", "Edit", 300, 200), control("button", "Edit", 300, 300))
		fakedesk.Equal(t, len(v.Fails("click_element", `{"name":"edit"}`, "I have numbered them").Choices()), 2)
		fakedesk.Equal(t, v.drawn.Load(), 2)
		v.Caller.Model = true
		several := v.Fails("click_element", `{"name":"edit"}`, `#1 button "Edit" at 300, 200; #2 button "Edit" at 300, 300`)
		fakedesk.Equal(t, several.Outside, true)
		fakedesk.Equal(t, v.desk.Input(w), "")
		v.Does("click_element", `{"name":"#2"}`)
		fakedesk.Equal(t, v.desk.Input(w), clickAt(300, 300))
	})
}

func TestAPickedTextIsClickedThoughItsSecondReadingIsAPixelOff(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		w := v.desk.Open("Browser", "Files")
		v.words = slices.Concat(printed("Download", 300, 200), printed("Download", 300, 300))
		second := v.Fails("click_element", `{"name":"download"}`, "I have numbered them").Choices()[1]
		v.words[1].Bounds = v.words[1].Bounds.Inset(1)
		v.Gate.Do(t.Context(), &v.Caller, act.Call{Tool: "click_element", Params: []byte(`{"name":"download"}`), Pick: second.Pick})
		fakedesk.Equal(t, v.desk.Input(w), clickAt(w.Bounds.Min.X+300, w.Bounds.Min.Y+300))
	})
}

func TestAControlThatVanishesOrIsCoveredDuringTheQuestionGetsNoClick(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		pay := control("button", "Pay", 300, 200)
		w := v.desk.Open("Browser", "Basket", pay)
		v.Caller.Unnamed = true
		v.Answer = func() bool {
			v.desk.Show(w)
			return true
		}
		v.Fails("click_element", `{"name":"Pay"}`, "nothing in this window")

		v.desk.Show(w, pay)
		v.Answer = func() bool {
			v.desk.Open("Power", "Battery low", control("button", "OK", 300, 200))
			return true
		}
		v.Fails("click_element", `{"name":"Pay"}`, "another window has come to the front")
		fakedesk.Equal(t, v.desk.Input(w)+v.desk.Input(v.desk.Focused()), "")
		v.Does("read_screen", "", "Battery low", "[button OK]")
		fakedesk.Equal(t, v.Questions[0].Summary, `Click "Pay" in Browser?`)
		fakedesk.Equal(t, fakedesk.Hinglish(v.Questions[0].Ask), `Browser mein "Pay" par click karun?`)
	})
}

func TestOnlyAMenusItemIsClickedOutsideItsWindow(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		terminal := v.desk.OpenAt(image.Rect(0, 0, 1280, 800), "XTerm", "bash")
		v.desk.Open("Editor", "Letter", control("button", "Send", 1000, 750), control("menu item", "Quit", 950, 300))
		v.Fails("click_element", `{"name":"Send"}`, "nothing was clicked")
		fakedesk.Equal(t, v.desk.Input(terminal), "")
		v.Does("click_element", `{"name":"Quit"}`)
	})
}

func TestAWindowThatTurnsToJarvissPageDuringTheQuestionGetsNoClick(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		w := v.desk.Open("Browser", "Expenses", control("button", "Approve", 300, 200))
		v.Caller.Unnamed = true
		v.Answer = func() bool {
			v.desk.Retitle(w, "Jarvis · voice assistant")
			return true
		}
		v.IsDenied("click_element", `{"name":"Approve"}`)
		fakedesk.Equal(t, v.desk.Input(w), "")
	})
}

func TestTheModelSeesTheFocusedMonitorAndItsPlacesBecomeTheDesktops(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t, image.Rect(0, 0, 640, 400), image.Rect(-2048, 0, 0, 100))
		w := v.desk.OpenAt(image.Rect(-900, 0, -100, 100), "Editor", "main.py")
		v.Caller.Model = true
		v.see = func(picture []byte, question string) (string, error) {
			size, err := png.DecodeConfig(bytes.NewReader(picture))
			fakedesk.Equal(t, image.Pt(size.Width, size.Height), image.Pt(1024, 50))
			fakedesk.Equal(t, strings.Contains(question, "1024 by 50 pixels"), true)
			return "It is at (x=600, y=20), beside max(1, 2).", err
		}
		seen := v.Does("look_at_screen", `{"question":"Where is Run?"}`, "It is at (-848, 40), beside max(1, 2).")
		fakedesk.Equal(t, seen.Outside, true)
		fakedesk.Equal(t, v.Caller.CheckSeen(w.ID), nil)
		fakedesk.Equal(t, v.Does("get_screen_size", "", "640x400 at 0, 0; 2048x100 at -2048, 0").Say, "The screen is 2688 by 400 pixels.")
	})
}

func TestAModelThatCannotSeeGetsTheText(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t, image.Rect(0, 0, 200, 200))
		v.desk.Open("Editor", "main.py", control("button", "Run", 150, 150))
		v.see = func([]byte, string) (string, error) { return "", errors.New("this model takes no pictures") }
		v.Does("look_at_screen", `{"question":"Where is Run?"}`, "main.py\n[button Run]")
	})
}

func TestAScreenshotHoldsEveryMonitorAndOverwritesNothing(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t, image.Rect(0, 0, 64, 40), image.Rect(64, 0, 96, 20))
		saved := v.Does("take_screenshot", "", v.folder)
		fakedesk.Equal(t, fakedesk.Hinglish(saved.Reply), "Screenshot Pictures folder mein rakh diya.")
		data, _ := os.ReadFile(saved.Text)
		size, _ := png.DecodeConfig(bytes.NewReader(data))
		fakedesk.Equal(t, image.Pt(size.Width, size.Height), image.Pt(96, 40))
		v.Fails("screenshot", "", "could not be saved") // the clock stands still, so its name is the same
	})
}
