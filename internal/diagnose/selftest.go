package diagnose

import (
	"context"
	"errors"
	"fmt"
	"time"

	"jarvis/act"
	"jarvis/act/code/sandbox"
	"jarvis/act/desktop"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/os/pane"
)

// Trial is how one of the self-test's jobs went. Its words hold nothing of the user's.
type Trial struct {
	Job     string
	Fault   string // empty if it passed or was skipped
	Skipped string // why it cannot be tried on this desktop
}

// skipped is the reason why a job cannot be tried.
type skipped struct{ error }

const (
	// effectTime is how long an action may take to show in the window, and consentTime how long the user may take over a dialog.
	effectTime, consentTime = 10 * time.Second, 2 * time.Minute
	buttonName              = "Proceed"
)

type selfTest struct {
	*doctor
	scratch *Scratch
	gate    *act.Gate
	window  *pane.Pane // nil until a job has needed it
}

// SelfTest does Jarvis's main jobs on this desktop, in a window and a home of its own, and reports as it goes.
func SelfTest(ctx context.Context, h home.Home, cache models.Cache, settings config.Config, report func(Trial)) error {
	settings.MCP = nil
	scratch, err := OpenScratch(ctx, h, cache, settings)
	if err != nil {
		return err
	}
	defer scratch.Close()
	t := &selfTest{doctor: newDoctor(ctx, h, cache, settings), scratch: scratch, gate: scratch.Gate()}
	defer func() {
		if t.window != nil {
			t.window.Close()
		}
	}()
	private := privateWords()
	for _, job := range []struct {
		name string
		try  func(context.Context) error
	}{
		{name: "window", try: t.inFront}, {name: "typing", try: t.typing}, {name: "clipboard", try: t.clipboard},
		{name: "controls", try: t.controls}, {name: "key", try: t.talkKey}, {name: "screenshot", try: t.screenshot},
		{name: "overlay", try: t.overlay}, {name: "sound", try: t.sound}, {name: "sandbox", try: shields},
	} {
		trial, err := Trial{Job: job.name}, job.try(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if reason, is := errors.AsType[skipped](err); is {
			trial.Skipped = private.hide(reason.Error())
		} else if err != nil {
			trial.Fault = private.hide(err.Error())
		}
		report(trial)
	}
	return nil
}

// inFront opens the window, and makes it the one that input is for. No job sends any unless this has worked.
func (t *selfTest) inFront(ctx context.Context) (err error) {
	if t.window == nil {
		spec := pane.Spec{
			Application: "jarvis-self-test", Title: "Self-test", Button: buttonName,
			Text: "Jarvis is trying itself here. Leave the keys and the mouse alone.",
		}
		if t.window, err = pane.Open(engines.Program(), spec); err != nil {
			return err
		}
	}
	d, err := t.scratch.Session.Desktop()
	if err != nil {
		return err
	}
	var own desktop.Window
	isListed, err := t.window.Await(ctx, effectTime, func(pane.State) bool {
		windows, _ := d.Windows() // it is then not found
		for _, w := range windows {
			if w.PID == t.window.PID() {
				own = w
			}
		}
		return own.ID != 0
	})
	if !isListed {
		return errors.Join(errors.New("its own window is not among those of the desktop"), err)
	}
	t.scratch.Session.Mean(own)
	return desktop.Raise(ctx, d, own)
}

// do calls a tool as the user would, in the window. Its parameters are JSON.
func (t *selfTest) do(ctx context.Context, tool, params string) (string, error) {
	if err := t.gate.Lacks(tool); err != nil {
		return "", skipped{err}
	}
	if err := t.inFront(ctx); err != nil {
		return "", err
	}
	caller := &act.Caller{Ask: func(context.Context, act.Question) bool { return true }}
	outcome := t.gate.Do(ctx, caller, act.Call{Tool: tool, Params: []byte(params)})
	if outcome.Status != event.OK {
		return "", fmt.Errorf("%s: %s", tool, outcome.Text)
	}
	return outcome.Text, nil
}

// expect fails with a complaint unless the window comes to be so.
func (t *selfTest) expect(ctx context.Context, complaint string, wanted func(pane.State) bool) error {
	came, err := t.window.Await(ctx, effectTime, wanted)
	if err == nil && !came {
		return errors.New(complaint)
	}
	return err
}

func shields(ctx context.Context) error {
	err := sandbox.Probe(ctx)
	switch {
	case err != nil && isWine():
		return skipped{errors.New("Wine has no AppContainer")} //nolint:staticcheck // a name
	case err != nil:
		return err
	}
	return sandbox.ProbeShield(ctx)
}
