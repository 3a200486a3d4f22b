package screen

import (
	"context"
	"slices"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/base/lang"
)

// reveal scrolls a control into view, and gives it as it then is.
func (s *step) reveal(ctx context.Context, e desktop.Element, said string) (desktop.Element, error) {
	const sliver = 6
	isCutOff := e.Bounds.Dy() < sliver && (e.Bounds.Min.Y == e.View.Min.Y || e.Bounds.Max.Y == e.View.Max.Y)
	if (!e.Hidden && !isCutOff) || (isStyledAway(e) && e.Bounds.In(e.View)) {
		return e, nil
	}
	if e.Handle != nil && e.Handle.Reveal(ctx) && s.becomes(ctx, e, func(now desktop.Element) bool { return now.Bounds != e.Bounds }) {
		if now := s.atRest(ctx, e); !now.Hidden {
			return now, nil
		}
	}
	if isStyledAway(e) {
		return e, nil
	}
	for _, clicks := range directionsTo(e) {
		if now, err := s.wheelTo(ctx, e, clicks); err != nil || !now.Hidden {
			return now, err
		}
	}
	return e, replies.Say("click.unreached").Text("name", said).Err()
}

// isStyledAway reports whether a control may be one that a page hides behind a picture of its own. Its handle still works it.
func isStyledAway(e desktop.Element) bool {
	return e.Hidden && e.InPage && e.Handle != nil && (e.Role == desktop.Choice || finder.Boxes.Has(e.Role))
}

// directionsTo gives turns of the wheel to try. A list's rows that are out of view have no place, so both ways are tried.
func directionsTo(e desktop.Element) []int {
	const clicks, unknown = 3, -1 << 20
	if e.Bounds.Min.Y < e.View.Min.Y && e.Bounds.Min.Y > unknown && !e.Bounds.Empty() {
		return []int{clicks, -clicks}
	}
	return []int{-clicks, clicks}
}

// wheelTo turns the wheel until a control shows, or nothing moves any more.
func (s *step) wheelTo(ctx context.Context, e desktop.Element, clicks int) (desktop.Element, error) {
	const mostTurns = 100
	for range mostTurns {
		before := desktop.Survey(ctx, s.Desktop, s.Window, desktop.InView)
		if err := s.Aim(ctx, desktop.Centre(e.View.Intersect(desktop.Bounds(s.Desktop)))); err != nil {
			return e, err
		}
		s.Desktop.Scroll(clicks)
		if !s.changes(ctx, before) {
			break
		}
		if e = s.atRest(ctx, e); !e.Hidden {
			break
		}
	}
	return e, ctx.Err()
}

// atRest waits for the end of a smooth scroll.
func (s *step) atRest(ctx context.Context, e desktop.Element) desktop.Element {
	const enough = 3
	still := 0
	look(ctx, effectTime, func() bool {
		now, exists := s.now(ctx, e)
		if still++; exists && (now.Bounds != e.Bounds || now.Hidden != e.Hidden) {
			e, still = now, 0
		}
		return still >= enough
	})
	return e
}

// changes reports whether the window in front comes to differ from a survey of this one.
func (s *step) changes(ctx context.Context, before []desktop.Element) bool {
	const patience = 500 * time.Millisecond
	return look(ctx, patience, func() bool { return s.differs(ctx, before) })
}

func (s *step) differs(ctx context.Context, before []desktop.Element) bool {
	isAsItWas := func(a, b desktop.Element) bool { return isSame(a, b) && a.Text == b.Text && a.Checked == b.Checked }
	return s.Desktop.Focused() != s.Window || !slices.EqualFunc(before, desktop.Survey(ctx, s.Desktop, s.Window, desktop.InView), isAsItWas)
}

type nameParams struct {
	Name string `json:"name" max:"200"`
}

func (f family) scrollTo() act.Tool {
	return act.New(act.Spec[nameParams]{
		Name: "scroll_to", Description: "bring a text or a control into view", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Operates},
		Plan: func(ctx context.Context, caller *act.Caller, p nameParams) (act.Plan, error) {
			aim, question := target{said: p.Name, kind: finder.Anything}, replies.Ask("scroll.ask").Text("name", p.Name)
			return f.planStep(ctx, caller, aim, question, func(ctx context.Context, s *step) (lang.Phrase, error) {
				found := s.inTree(ctx, aim).Elements
				if len(found) == 0 {
					return nil, replies.Say("click.missing").Text("name", p.Name).Err()
				}
				_, err := s.reveal(ctx, found[0], p.Name)
				return act.Done, err
			})
		},
	})
}
