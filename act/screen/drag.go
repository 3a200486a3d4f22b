package screen

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/lang"
)

type dragParams struct {
	From string `json:"from" max:"200"`
	To   string `json:"to" max:"200"`
}

func (f family) dragElement() act.Tool {
	return act.New(act.Spec[dragParams]{
		Name: "drag_element", Description: "drag one control or number onto another", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p dragParams) (act.Plan, error) {
			question := replies.Ask("drag.ask").Text("from", p.From).Text("to", p.To)
			if m, from, isNumber := f.numberFor(caller, p.From); isNumber && m.isShown && m.grids != nil {
				return f.planGridDrag(ctx, caller, m, from, p.To)
			}
			return f.planStep(ctx, caller, target{said: p.From}, question, func(ctx context.Context, s *step) (lang.Phrase, error) {
				return act.Done, s.drag(ctx, p)
			})
		},
	})
}

func (s *step) drag(ctx context.Context, p dragParams) error {
	to, err := s.seek(ctx, target{said: p.To})
	if err != nil {
		return err
	}
	from, err := s.seek(ctx, target{said: p.From})
	if err != nil {
		return err
	}
	if now, exists := s.now(ctx, to); exists && now.Bounds != to.Bounds {
		return replies.Say("drag.apart").Text("from", p.From).Text("to", p.To).Err()
	}
	before := desktop.Survey(ctx, s.Desktop, s.Window, desktop.InView)
	if err := s.Drag(ctx, desktop.Centre(from.Bounds), desktop.Centre(to.Bounds)); err != nil {
		return err
	}
	isInTree := slices.ContainsFunc(before, func(e desktop.Element) bool { return isSame(e, from) })
	if isInTree && !look(ctx, effectTime, func() bool { return s.differs(ctx, before) }) {
		return replies.Say("drag.unchanged").Text("from", p.From).Text("to", p.To).Err()
	}
	return nil
}
