package apps

import (
	"context"
	"errors"
	"image"
	"testing"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/testbed/fakedesk"
)

// turnOn is a turn on a desktop with a small menu, whose programs show their window a second after they are started.
func turnOn(t *testing.T, desk *fakedesk.Desk) *fakedesk.Turn {
	menu := []app{
		{name: "Chromium Web Browser"}, {name: "Quick Notes"}, {name: "Broken"}, {name: "Steam"}, {name: "Calculator"},
		{name: "Office Writer"}, {name: "Office Calc"},
		{name: "Files", aliases: []string{"Nautilus"}},
	}
	launch := func(_ context.Context, entry app) error {
		if entry.name == "Broken" {
			return errors.New("exit status 127")
		}
		time.AfterFunc(time.Second, func() { desk.Open(entry.name, "Welcome") })
		return nil
	}
	tools := family{session: desk.Session(), menu: func() []app { return menu }, launch: launch}.all()
	return fakedesk.NewTurn(t, tools...)
}

func TestAProgramIsOpenedAndTheNextToolWaitsForItsWindow(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		turn := turnOn(t, fakedesk.New())
		opening := turn.Does("open_application", `{"app_name":"quick nots"}`, "Opening Quick Notes.")
		fakedesk.Equal(t, fakedesk.Hinglish(opening.Reply), "Quick Notes khol rahi hoon.")
		active := turn.Does("get_active_window", "", "Quick Notes: Welcome (800x600 at 100, 100)")
		fakedesk.Equal(t, active.Say, "Quick Notes: Welcome.")
		fakedesk.Equal(t, active.Outside, true)
	})
}

func TestAKindredProgramIsOnlyOffered(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		turn := turnOn(t, fakedesk.New())
		turn.IsDenied("open_app", `{"app_name":"chrome"}`, "I found no chrome. Open Chromium Web Browser instead?")
		turn.Does("get_active_window", "", "No window has the focus.")
		turn.Answer = fakedesk.Yes
		turn.Does("open_app", `{"app_name":"chrome"}`)
		turn.Does("get_active_window", "", "Chromium Web Browser")
	})
}

func TestAProgramThatIsMissingAmbiguousOrBrokenIsExplained(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		turn := turnOn(t, fakedesk.New())
		missing := turn.Fails("open_app", `{"app_name":"photoshop; steam"}`, "no program called photoshop; steam")
		fakedesk.Equal(t, lang.Asks(missing.Reply), false)
		turn.Fails("open_app", `{"app_name":"broken"}`, "Broken did not start: exit status 127")

		several := turn.Fails("open_app", `{"app_name":"office"}`, "Office Writer or Office Calc. Which one?")
		fakedesk.Equal(t, lang.Asks(several.Reply), true)
		fakedesk.Equal(t, fakedesk.Hinglish(several.Reply), "Office se kai program milte hain: Office Writer ya Office Calc. Kaun sa kholun?")
		turn.Does("list_running_apps", "", "No windows are open.")
	})
}

func TestTheModelGetsEachWindowAndTheUserEachProgram(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		turn := turnOn(t, desk)
		fakedesk.Equal(t, turn.Does("list_running_apps", "").Outside, false)

		desk.Open("Steam", "Library")
		fakedesk.Equal(t, fakedesk.Hinglish(turn.Does("list_running_apps", "").Reply), "Abhi Steam khula hai.")
		desk.Open("org.example.Reader", "Steam tips")
		desk.Open("org.example.Reader", "Recipes")
		list := turn.Does("list_running_apps", "", "Reader: Recipes\nReader: Steam tips\nSteam: Library")
		fakedesk.Equal(t, list.Say, "You have Reader and Steam open.")
		fakedesk.Equal(t, fakedesk.Hinglish(list.Reply), "Abhi Reader aur Steam khule hain.")
		fakedesk.Equal(t, list.Outside, true)
	})
}

func TestOnlyTheNamedWindowIsClosedAndNeverOnAGuess(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		desk.Open("Steam", "Library")
		desk.Open("Reader", "Steam tips")
		desk.Open("Reader", "Recipes")
		turn := turnOn(t, desk)
		turn.Fails("close_window", `{"name":"Spotify"}`, "no open window is called Spotify")
		several := turn.Fails("close_window", `{"name":"reader"}`, "“Reader: Recipes” and “Reader: Steam tips”. Which one?")
		fakedesk.Equal(t, several.Outside, true)
		fakedesk.Equal(t, lang.Asks(several.Reply), true)

		turn.Does("close_window", `{"name":"steam"}`, "Asked Steam to close.")
		turn.Fails("close_window", `{"name":"steam"}`, "no open window") // and not the page about it
		fakedesk.Equal(t, turn.Does("list_running_apps", "").Text, "Reader: Recipes\nReader: Steam tips")
	})
}

func TestAWindowIsFoundByItsProgramItsNameInTheMenuOrItsTitle(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		files, calculator := desk.Open("Nautilus", "Home"), desk.Open("ApplicationFrameHost", "Calculator")
		recipes, tips := desk.Open("Reader", "Soup recipes"), desk.Open("Reader", "Soup tips")
		desk.Open("Editor", "Soup")
		turn := turnOn(t, desk)
		for _, c := range []struct {
			name string
			want uint64
		}{
			{name: "reader", want: tips.ID},
			{name: "files", want: files.ID},
			{name: "calculator", want: calculator.ID},
			{name: "recipes", want: recipes.ID},
		} {
			turn.Does("focus_window", `{"name":"`+c.name+`"}`, "Switched to ")
			fakedesk.Equal(t, desk.FocusedID(), c.want)
		}
		desk.Open("Editor", "More recipes")
		turn.Fails("focus_window", `{"name":"recipes"}`, "several windows match")
	})
}

func TestAWindowIsRaisedAndPlacedOrMinimised(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		desk.Open("Reader", "Tips")
		editor, turn := desk.Open("Editor", "Letter"), turnOn(t, desk)
		for how, want := range map[string]image.Rectangle{
			"maximise": image.Rect(0, 0, 1280, 800), "left": image.Rect(0, 0, 640, 800), "right": image.Rect(640, 0, 1280, 800),
		} {
			arranged := turn.Does("arrange_window", `{"name":"tips","how":"`+how+`"}`, "Done.")
			fakedesk.Equal(t, act.Done.Is(arranged.Reply), true)
			fakedesk.Equal(t, desk.Focused().Bounds, want)
		}
		turn.Does("arrange_window", `{"name":"this window","how":"minimise"}`)
		fakedesk.Equal(t, desk.Focused(), editor)
	})
}

func TestAfterOutsideTextTheQuestionShowsWhichWindow(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		editor, turn := desk.Open("Editor", "Letter"), turnOn(t, desk)
		turn.Caller.Model, turn.Caller.Tainted = true, true
		turn.IsDenied("close_window", `{"name":"it"}`, "Close Editor?")
		fakedesk.Equal(t, turn.Questions[0].Detail, "Letter")
		fakedesk.Equal(t, fakedesk.Hinglish(turn.Questions[0].Ask), "Editor band karun?")
		fakedesk.Equal(t, desk.Focused(), editor)
	})
}

func TestAnOldWindowIsTheNewProgramsOnlyIfItIsOfThatProgram(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		for program, want := range map[string]string{"XTerm": "Quick Notes: Welcome", "Firefox": "Quick Notes: Welcome", "QuickNotes": "Busy"} {
			desk := fakedesk.New()
			turn, old := turnOn(t, desk), desk.Open(program, "Idle")
			turn.Does("open_app", `{"app_name":"quick notes"}`)
			desk.Retitle(old, "Busy")
			turn.Does("get_active_window", "", want)
			time.Sleep(time.Second)
		}
	})
}

func TestATerminalThatComesUpDuringALaunchIsNotTheProgram(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		turn, behind := turnOn(t, desk), desk.Open("XTerm", "bash")
		desk.Open("Firefox", "News")
		turn.Does("open_app", `{"app_name":"calculator"}`)
		desk.Focus(behind)
		time.AfterFunc(time.Second/2, func() { desk.Open("Konsole", "build") })
		turn.Does("get_active_window", "", "Calculator")
	})
}
