package screen

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
)

func (f family) submitForm() act.Tool {
	return f.plainStep("submit_form", "send the form that is being filled in",
		replies.Ask("submit.ask"), replies.Say("submit.done"), (*step).submit)
}

// submit takes the button that says so, or else Enter in a field, which a form takes for its own button, or else the one
// button that is called something of the kind.
func (s *step) submit(ctx context.Context) error {
	scene, names := s.survey(ctx, desktop.Everywhere), wording.Submits.Items
	found := scene.Find(names[0], finder.Buttons).Elements
	takesEnter := func(e desktop.Element) bool {
		isBox := e.InPage && (e.Role == desktop.Checkbox || e.Role == desktop.Option)
		return e.Focused && (isBox || (e.Role == desktop.Field && !e.Multiline))
	}
	if len(found) != 1 && slices.ContainsFunc(s.seen, takesEnter) && !s.RunsCommands(desktop.Element{}) {
		return s.press(ctx, "enter")
	}
	hasPage := slices.ContainsFunc(s.seen, func(e desktop.Element) bool { return e.InPage })
	for i := 1; i < len(names) && len(found) == 0; i++ {
		if m := scene.Find(names[i], finder.Buttons); m.Grade >= finder.Part && m.Elements[0].InPage == hasPage {
			found = m.Elements
		}
	}
	if len(found) == 0 {
		return replies.Say("submit.no_button").Err()
	}
	e, err := s.one(ctx, found[0].Name, found)
	if err != nil {
		return err
	}
	return s.clickAndSettle(ctx, e, plainClick)
}
