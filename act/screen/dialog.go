package screen

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/base/lang"
)

func (f family) closeDialog() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "close_dialog", Description: "leave the dialog in front without agreeing to it", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, _ act.None) (act.Plan, error) {
			return f.planStep(ctx, caller, target{}, replies.Ask("dialog.ask"), func(ctx context.Context, s *step) (lang.Phrase, error) {
				return replies.Say("dialog.done"), s.closeDialog(ctx)
			})
		},
	})
}

// closeDialog takes the button of a page's dialog that leaves it, or else Escape. A browser's own Close is never taken.
func (s *step) closeDialog(ctx context.Context) error {
	s.survey(ctx, desktop.InView)
	dialog := slices.DeleteFunc(slices.Clone(s.seen), func(e desktop.Element) bool { return !e.InDialog })
	if err := s.leave(ctx, finder.In(dialog)); err != nil {
		return err
	}
	isGone := look(ctx, effectTime, func() bool {
		if s.Desktop.FocusedID() != s.Window.ID {
			return true
		}
		s.survey(ctx, desktop.InView)
		return len(dialog) > 0 && !slices.ContainsFunc(s.seen, func(e desktop.Element) bool { return isSame(e, dialog[0]) })
	})
	if !isGone {
		return replies.Say("dialog.stays").Err()
	}
	return nil
}

func (s *step) leave(ctx context.Context, dialog finder.Scene) error {
	for _, name := range wording.Leaves.Items {
		if m := dialog.Find(name, finder.Kind{desktop.PushButton, desktop.Link}); m.Grade == finder.Whole {
			return s.clickAndSettle(ctx, m.Elements[0], plainClick)
		}
	}
	return s.press(ctx, "escape")
}
