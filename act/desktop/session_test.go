package desktop_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"testing"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/lang"
	"jarvis/internal/testbed/fakedesk"
)

func targetOf(t *testing.T, session *desktop.Session) desktop.Window {
	t.Helper()
	_, w, err := session.Target(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAWindowThatPopsUpDuringATurnIsNotTheTarget(t *testing.T) {
	t.Parallel()
	desk := fakedesk.New()
	session, editor := desk.Session(), desk.Open("Editor", "Letter")
	session.Pin()
	popUp := desk.Open("Updater", "Restart now?")
	fakedesk.Equal(t, targetOf(t, session), editor)

	session.Mean(desktop.Window{})
	fakedesk.Equal(t, targetOf(t, session), popUp)
}

func TestInputWaitsForTheWindowOfAProgramThatWasJustStarted(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		session := desk.Session()
		desk.Open("Browser", "News")
		session.Pin()
		session.Launch(func() error {
			time.AfterFunc(3*time.Second, func() { desk.Open("Editor", "Untitled") })
			return nil
		})
		fakedesk.Equal(t, targetOf(t, session).Program, "Editor")

		session.Launch(func() error { return nil })
		_, _, err := session.Target(t.Context())
		fakedesk.Equal(t, fmt.Sprint(err), "the program that was opened has not come to the front")
	})
}

func TestAMissingDesktopIsExplainedAndTriedAgain(t *testing.T) {
	t.Parallel()
	missing := errors.New("there is no display")
	fault := missing
	session := desktop.NewSession(func() (desktop.Desktop, error) { return fakedesk.New(), fault })
	_, err := session.Desktop()
	fakedesk.Equal(t, errors.Is(err, missing), true)
	fakedesk.Equal(t, err.Error(), "this needs a desktop, and there is no display")
	fakedesk.Equal(t, fakedesk.Hinglish(lang.Explain(err)), "iske liye desktop chahiye, aur there is no display")

	started := false
	session.Launch(func() error {
		started = true
		return nil
	})
	fakedesk.Equal(t, started, true)

	fault = nil
	_, err = session.Desktop()
	fakedesk.Equal(t, err, nil)
}

func TestEachWindowIsRefusedAlwaysAskedAboutOrCoveredByOneYes(t *testing.T) {
	t.Parallel()
	const refused, asked, covered = "refused", "always asked about", "covered by one yes"
	for _, c := range []struct {
		program, title string
		focused        desktop.Role
		want           string
	}{
		{program: "Mousepad", want: covered},
		{program: "Steam", want: covered},
		{program: "Code", focused: desktop.Field, want: covered},
		{program: "Code", focused: desktop.Terminal, want: asked},
		{program: "XTerm", want: asked},
		{program: "st-256color", want: asked},
		{program: "WindowsTerminal", want: asked},
		{program: "cmd", want: asked},
		{program: "rofi", want: asked},
		{program: "explorer", want: asked},
		{program: "KeePassXC", want: refused},
		{program: "consent", want: refused},
		{program: "Firefox", title: "Jarvis · voice assistant", want: refused},
		{program: "Mousepad", title: `C:\Users\asha\jarvis\config.toml`, want: refused},
		{program: "Notepad", title: "*config.toml - Notepad", want: refused},
	} {
		desk := fakedesk.New()
		desk.Open(c.program, c.title)
		in, err := desk.Session().InputFor(t.Context(), &act.Caller{Model: true})
		plan := in.Plan("Type this", "", desktop.Element{Role: c.focused}, nil)
		var got string
		switch {
		case errors.As(err, new(*act.Refusal)):
			got = refused
		case plan.Risk == act.High && plan.Scope.Key == "":
			got = asked
		case plan.Risk == act.Low && plan.Scope.Key != "":
			got = covered
		}
		if got != c.want {
			t.Errorf("%s %q is %s (%v), want %s", c.program, c.title, got, err, c.want)
		}
	}
}

func TestAToolMayWordItsOwnQuestion(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		desk := fakedesk.New()
		desk.Open("org.gnome.Maps", "Pune")
		turn := fakedesk.NewTurn(t, act.New(act.Spec[act.None]{
			Name: "zoom", Risk: act.High,
			Plan: func(ctx context.Context, caller *act.Caller, _ act.None) (act.Plan, error) {
				in, err := desk.Session().InputFor(ctx, caller)
				return in.Plan("Zoom out", "by half", desktop.Element{}, nil), err
			},
		}))
		turn.IsDenied("zoom", "", "Zoom out in Maps?")
		fakedesk.Equal(t, turn.Questions[0].Detail, "by half")
	})
}

func TestAWindowWithNoProgramIsStillNamed(t *testing.T) {
	t.Parallel()
	fakedesk.Equal(t, desktop.Window{}.Name(), "the window in front")
	fakedesk.Equal(t, fakedesk.Hinglish(desktop.Window{}.Called()), "saamne wali window")
}

func TestTheEmergencyCornerIsThatOfTheLeftmostMonitor(t *testing.T) {
	t.Parallel()
	desk := fakedesk.New(image.Rect(0, 0, 1280, 800), image.Rect(-1920, 0, 0, 1080))
	for at, want := range map[image.Point]bool{
		image.Pt(-1920, 0): true, image.Pt(-1919, 1): true, image.Pt(-1918, 0): false, image.Pt(0, 0): false, image.Pt(9, 9): false,
	} {
		desk.MovePointer(at)
		if got := desktop.InCorner(desk); got != want {
			t.Errorf("%v: got %t", at, got)
		}
		halted := errors.As(desk.Session().Halted(), new(*act.Refusal))
		fakedesk.Equal(t, halted, want)
	}
}
