package keyboard

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/config"
	"jarvis/internal/testbed/fakedesk"
)

// typist is a turn with the keyboard's tools, on a desktop that has an editor in front.
type typist struct {
	*fakedesk.Turn
	desk      *fakedesk.Desk
	session   *desktop.Session
	editor    desktop.Window
	clipboard string
}

func newTypist(t *testing.T) *typist {
	k := &typist{desk: fakedesk.New()}
	k.session = k.desk.Session()
	k.editor = k.desk.Open("Editor", "Letter")
	keep := func(_ context.Context, text string) error {
		k.clipboard = text
		return nil
	}
	k.Turn = fakedesk.NewTurn(t, Keyboard{Session: k.session, Settings: config.Default, Keep: keep}.Tools()...)
	return k
}

func TestTextAndKeysReachTheFocusedWindow(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		typed := k.Does("type_text", `{"text":"café\r\n\tनमस्ते"}`, "Typed 12 characters.")
		fakedesk.Equal(t, fakedesk.Hinglish(typed.Reply), "Type kar diya.")
		fakedesk.Equal(t, k.desk.Typed(k.editor), "café\n\tनमस्ते")

		pressed := k.Does("press_key", `{"key":"page down"}`, "Pressed Pagedown.")
		fakedesk.Equal(t, act.Done.Is(pressed.Reply), true)
		k.Does("hotkey", `{"keys":["s","control"]}`)
		fakedesk.Equal(t, k.desk.Input(k.editor), "Pagedown; Ctrl+S")
	})
}

func TestWhatCannotBeTypedOrPressedIsNotSent(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		k.Answer = fakedesk.Yes
		k.Fails("type_text", `{"text":"a\u001b"}`, "control character U+001B")
		unknown := k.Fails("press_key", `{"key":"spcae"}`, `no key named "spcae"`)
		fakedesk.Equal(t, fakedesk.Hinglish(unknown.Reply), `"spcae" naam ki koi key nahi hai.`)
		k.IsDenied("hotkey", `{"keys":"F4 + ALT"}`, "Alt+F4 is never pressed")
		k.IsDenied("hotkey", `{"keys":"`+config.Default().Keys.Approve+`"}`, "Jarvis's own keys")
		fakedesk.Equal(t, k.desk.Typed(k.editor)+k.desk.Input(k.editor), "")
	})
}

func TestTheModelMayTypeOnlySoMuchAndNoPassword(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		most := strings.Repeat("x", 500)
		tooLong, password := `{"text":"x`+most+`"}`, `{"text":"my password is hunter2"}`
		k.Does("type_text", tooLong)
		k.Does("type_text", password)

		k.Caller.Model = true
		k.Does("type_text", `{"text":"`+most+`"}`)
		k.IsDenied("type_text", tooLong, "that is 501 characters, and the model may type 500 at once")
		k.IsDenied("type_text", password, "looks like a password")
	})
}

func TestOnlyTheModelIsAskedBeforeEachInputToATerminal(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		shell := k.desk.Open("XTerm", "Shell")
		k.Does("type_text", `{"text":"ls"}`)

		k.Caller.Model = true
		k.IsDenied("type_text", `{"text":" -a\n"}`)
		k.Answer = fakedesk.Yes
		k.Does("type_text", `{"text":" -l"}`)
		k.Does("press_key", `{"key":"enter"}`)
		fakedesk.Equal(t, k.Asked(), "Type this in XTerm?\nType this in XTerm?\nPress Enter in XTerm?")
		fakedesk.Equal(t, k.Questions[1].Detail, " -l")
		fakedesk.Equal(t, fakedesk.Hinglish(k.Questions[2].Ask), "XTerm mein Enter dabaun?")
		fakedesk.Equal(t, k.desk.Typed(shell), "ls -l")
	})
}

func TestAfterOutsideTextOneYesCoversOneWindowButNoLauncher(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		k.Caller.Model, k.Caller.Tainted, k.Answer = true, true, fakedesk.Yes
		k.Does("type_text", `{"text":"Dear Asha"}`)
		k.Does("hotkey", `{"keys":"ctrl+s"}`)
		fakedesk.Equal(t, k.Asked(), "Type this in Editor?")
		fakedesk.Equal(t, k.Questions[0].Detail, "Dear Asha\n\nA yes also covers further clicks and typing in that window for this request.")

		k.Answer = nil
		for _, chord := range []string{"win+r", "ctrl+alt+t", "alt+f2", "ctrl+escape"} {
			k.IsDenied("hotkey", `{"keys":"`+chord+`"}`, "got no yes")
		}
		k.desk.Open("Mail", "Inbox")
		k.IsDenied("type_text", `{"text":"Dear Asha"}`, "Type this in Mail?")
	})
}

func TestNothingGoesIntoAPasswordField(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		k.Answer = fakedesk.Yes
		login := k.desk.Open("Browser", "Sign in", desktop.Element{Role: desktop.Password, Focused: true})
		k.IsDenied("type_text", `{"text":"x"}`, "password field")
		k.IsDenied("hotkey", `{"keys":"ctrl+v"}`, "password field")
		k.Does("hotkey", `{"keys":"shift+tab"}`)

		k.desk.Show(login, desktop.Element{Role: desktop.Field, Focused: true}, desktop.Element{Role: desktop.Password})
		k.IsDenied("type_text", `{"text":"asha\tsecret"}`, "password field")
		k.Does("type_text", `{"text":"asha\t"}`)
		fakedesk.Equal(t, k.desk.Typed(login), "asha\t")
	})
}

func TestAPasswordFieldIsSeenOnceItsWindowIsInFrontAgain(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		login := k.desk.Open("Browser", "Sign in", desktop.Element{Role: desktop.Password, Focused: true})
		k.session.Pin()
		k.desk.Open("Updater", "Restart now?")
		k.IsDenied("type_text", `{"text":"x"}`, "password field")
		fakedesk.Equal(t, k.desk.Typed(login)+k.clipboard, "")
	})
}

func TestTypingWaitsForAHeldKeyAndNeverGoesToAWindowThatTookTheFocus(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		k.desk.HoldModifier(true)
		time.AfterFunc(time.Second, func() {
			fakedesk.Equal(t, k.desk.Typed(k.editor), "")
			k.desk.Open("XTerm", "Shell")
			k.desk.HoldModifier(false)
		})
		k.Does("type_text", `{"text":"for the editor"}`)
		fakedesk.Equal(t, k.desk.Typed(k.editor), "for the editor")
	})
}

func TestTextForAWindowThatHasGoneIsKept(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		k.session.Pin()
		shell := k.desk.Open("XTerm", "Shell")
		k.desk.AskToClose(k.editor)
		failed := k.Fails("type_text", `{"text":"for the editor"}`, "has gone", "; what was not typed is on the clipboard")
		fakedesk.Equal(t, k.clipboard, "for the editor")
		fakedesk.Equal(t, k.desk.Typed(shell), "")
		fakedesk.Equal(t, fakedesk.Hinglish(failed.Reply),
			"Jis window ke liye yeh tha, woh band ho gayi hai ya saamne nahi aa rahi; jo type nahi hua, woh clipboard par hai.")
	})
}

func TestTextIsKeptWhenAKeyStaysDownButNotWhenTheUserStopsIt(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		k := newTypist(t)
		k.desk.HoldModifier(true)
		ctx, stop := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, stop)
		stopped := k.Gate.Do(ctx, &k.Caller, act.Call{Tool: "type_text", Params: json.RawMessage(`{"text":"never"}`)})
		fakedesk.Equal(t, stopped.Text, "stopped")
		fakedesk.Equal(t, k.clipboard, "")

		k.Fails("type_text", `{"text":"later"}`, "is being held down")
		fakedesk.Equal(t, k.clipboard, "later")
		fakedesk.Equal(t, k.desk.Typed(k.editor), "")
	})
}
