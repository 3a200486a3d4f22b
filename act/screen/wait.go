package screen

import (
	"cmp"
	"context"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
)

type waitParams struct {
	Window  string `json:"window,omitempty" max:"200"` // words of its title, or its program
	Control string `json:"control,omitempty" max:"200"`
	Seconds int    `json:"seconds,omitempty" min:"1" max:"120"`
}

func (f family) waitFor() act.Tool {
	return act.New(act.Spec[waitParams]{
		Name: "wait_for", Description: "wait for a window to come to the front, for a control in it, or for some seconds", UserOnly: true,
		Traits: act.Traits{Reads: true},
		Run: func(ctx context.Context, p waitParams) (act.Result, error) {
			return act.Result{Reply: act.Done}, f.wait(ctx, p)
		},
	})
}

func (f family) wait(ctx context.Context, p waitParams) error {
	if p.Window == "" && p.Control == "" {
		return act.Sleep(ctx, time.Duration(cmp.Or(p.Seconds, 1))*time.Second)
	}
	d, err := f.Session.Desktop()
	if err != nil {
		return err
	}
	seconds := cmp.Or(p.Seconds, 10)
	hasCome := look(ctx, time.Duration(seconds)*time.Second, func() bool {
		w := d.Focused()
		isInFront := p.Window == "" || hasWords(w.Title, p.Window) || hasWords(w.Program, p.Window)
		return isInFront && (p.Control == "" || f.hasControl(ctx, d, w, p.Control))
	})
	if !hasCome {
		return replies.Say("wait.not_come").Text("name", cmp.Or(p.Control, p.Window)).Int("seconds", seconds).Err()
	}
	f.Session.Mean(d.Focused())
	return act.Sleep(ctx, 200*time.Millisecond) // a window has the focus a moment before its field does
}

func (f family) hasControl(ctx context.Context, d desktop.Desktop, w desktop.Window, said string) bool {
	s := &step{family: f, Input: desktop.Input{Desktop: d, Window: w}}
	found := s.inTree(ctx, target{said: said}).Elements
	if len(s.seen) == 0 && w.ID != 0 {
		found, _ = s.inPixels(ctx, said) // what cannot be read has not come
	}
	return len(found) > 0 && !found[0].Disabled
}
