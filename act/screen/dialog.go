package screen

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
)

func (f family) closeDialog() act.Tool {
	return f.plainStep("close_dialog", "leave the dialog in front without agreeing to it",
		replies.Ask("dialog.ask"), replies.Say("dialog.done"), (*step).closeDialog)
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
		isItsFirst := func(e desktop.Element) bool { return isSame(e, dialog[0]) }
		return len(dialog) > 0 && !slices.ContainsFunc(desktop.Survey(ctx, s.Desktop, s.Window, desktop.InView), isItsFirst)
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
