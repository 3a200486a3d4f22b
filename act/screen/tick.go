package screen

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/base/lang"
)

type tickParams struct {
	Name string `json:"name" max:"400"`
	Off  bool   `json:"off,omitempty"`
}

func (f family) setCheckbox() act.Tool {
	return act.New(act.Spec[tickParams]{
		Name: "set_checkbox", Description: "tick or untick boxes, by their names or numbers", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p tickParams) (act.Plan, error) {
			question, reply := replies.Ask("tick.ask"), replies.Say("tick.on")
			if p.Off {
				question, reply = replies.Ask("tick.ask_off"), replies.Say("tick.off")
			}
			aim := target{said: p.Name, kind: finder.Boxes}
			return f.planStep(ctx, caller, aim, question.Text("name", p.Name), func(ctx context.Context, s *step) (lang.Phrase, error) {
				return reply.Text("name", p.Name), s.tickAll(ctx, p)
			})
		},
	})
}

func (s *step) tickAll(ctx context.Context, p tickParams) error {
	for _, name := range namesOfBoxes(s.survey(ctx, desktop.Everywhere), p.Name) {
		e, err := s.seek(ctx, target{said: name, kind: finder.Boxes})
		if err == nil {
			err = s.tick(ctx, e, name, !p.Off)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// namesOfBoxes parts a list of names, but not at an "and" that is within one: "terms and conditions and the newsletter".
func namesOfBoxes(scene finder.Scene, said string) (names []string) {
	fits := func(name string) bool { return scene.Find(name, finder.Boxes).Grade > finder.None }
	if fits(said) {
		return []string{said}
	}
	for _, name := range finder.Names(said) {
		if last := len(names) - 1; last >= 0 && fits(names[last]+" & "+name) {
			names[last] += " & " + name
		} else {
			names = append(names, name)
		}
	}
	return names
}

// areBoxes reports whether each name of a list is that of a box.
func areBoxes(scene finder.Scene, said string) bool {
	isMissing := func(name string) bool { return scene.Find(name, finder.Boxes).Grade == finder.None }
	return !slices.ContainsFunc(namesOfBoxes(scene, said), isMissing)
}

func (s *step) tick(ctx context.Context, e desktop.Element, said string, on bool) error {
	switch {
	case e.Role == desktop.Label: // it was read in the pixels, which do not tell its state
		return replies.Say("tick.unknown").Text("name", said).Err()
	case !slices.Contains(finder.Boxes, e.Role):
		return replies.Say("tick.no_box").Text("name", said).Err()
	case e.Checked == on:
		return nil
	}
	if err := s.click(ctx, e, plainClick); err != nil {
		return err
	}
	if s.becomes(ctx, e, func(now desktop.Element) bool { return now.Checked == on }) {
		return nil
	}
	return replies.Say("tick.unchanged").Text("name", said).Err()
}
