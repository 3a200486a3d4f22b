package screen

import (
	"context"
	"errors"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/base/lang"
)

type chooseParams struct {
	Option string `json:"option" max:"200"`
	List   string `json:"list,omitempty" max:"200"`
}

func (f family) chooseOption() act.Tool {
	return act.New(act.Spec[chooseParams]{
		Name: "choose_option", Description: "choose from a list, a menu or a group of options", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p chooseParams) (act.Plan, error) {
			aim, question := target{said: finder.WithoutRole(p.List)}, replies.Ask("choose.ask").Text("name", p.Option)
			return f.planStep(ctx, caller, aim, question, func(ctx context.Context, s *step) (lang.Phrase, error) {
				return replies.Say("choose.done").Text("name", p.Option), s.choose(ctx, p)
			})
		},
	})
}

func (s *step) choose(ctx context.Context, p chooseParams) error {
	if p.List == "" {
		return s.chooseAnywhere(ctx, p)
	}
	aim := target{said: p.List, kind: finder.Lists}
	if _, _, isNumber := s.numberFor(s.caller, p.List); !isNumber && s.inTree(ctx, aim).Grade == finder.None {
		if finder.IsOnlyARole(p.List) { // "the list" may be one that is always open
			return s.chooseAnywhere(ctx, p)
		}
		aim = target{said: finder.WithoutRole(p.List)} // a heading, or a page's own kind of list, which opens at a click
		if found := finder.In(s.seen).FindNear(p.Option, aim.said).Elements; len(found) > 0 {
			return s.pickOne(ctx, p.Option, found)
		}
		if itemsCalled(finder.In(s.seen), p.Option) != nil { // a list that is always open has no name in the tree
			return s.chooseAnywhere(ctx, p)
		}
		if finder.In(s.seen).Find(aim.said, finder.Fields).Grade >= finder.Alike { // one that is also typed into
			aim.kind = finder.Fields
		}
	}
	list, err := s.seek(ctx, aim)
	if err != nil {
		return err
	}
	return s.chooseFrom(ctx, list, p)
}

func (s *step) chooseAnywhere(ctx context.Context, p chooseParams) error {
	if _, _, isNumber := s.numberFor(s.caller, p.Option); !isNumber {
		var shown finder.Match
		var lists []desktop.Element
		look(ctx, comingTime, func() bool {
			shown = s.inTree(ctx, target{said: p.Option})
			lists = listsOffering(ctx, s.seen, p.Option)
			return !s.caller.Follows || shown.Grade > finder.None || len(lists) > 0 || sparse(s.seen, s.Window)
		})
		if len(lists) == 0 && shown.Grade == finder.None && areBoxes(finder.In(s.seen), p.Option) {
			return s.tickAll(ctx, tickParams{Name: p.Option})
		}
		if items := itemsCalled(finder.In(s.seen), p.Option); len(items) > 1 && shown.Grade == finder.None {
			return s.pickSeveral(ctx, items)
		}
		isControl := shown.Grade >= finder.Alike && shown.Elements[0].Role != desktop.Label && shown.Elements[0].Role != desktop.Choice
		if len(lists) > 0 && !isControl {
			list, err := s.one(ctx, p.Option, lists)
			if err != nil {
				return err
			}
			return s.chooseFrom(ctx, list, p)
		}
	}
	e, err := s.seek(ctx, target{said: p.Option})
	if err != nil {
		return err
	}
	return s.pickOne(ctx, p.Option, []desktop.Element{e})
}

// itemsCalled gives the one item of a page's open list for each of some names, or nothing.
func itemsCalled(scene finder.Scene, said string) (items []desktop.Element) {
	for _, name := range finder.Names(said) {
		m := scene.Find(name, finder.Kind{desktop.Item})
		if m.Grade < finder.Alike || len(m.Elements) > 1 || !m.Elements[0].InPage || m.Elements[0].Handle == nil {
			return nil
		}
		items = append(items, m.Elements[0])
	}
	return items
}

// pickSeveral presses each item through the tree, which adds to a selection where a click would replace it.
func (s *step) pickSeveral(ctx context.Context, items []desktop.Element) error {
	isChosen := func(now desktop.Element) bool { return now.Checked }
	for _, item := range items {
		if !item.Checked {
			if err := s.pressUnseen(ctx, item); err != nil {
				return err
			}
		}
	}
	for _, item := range items {
		if !s.becomes(ctx, item, isChosen) {
			return replies.Say("tick.unchanged").Text("name", item.Name).Err()
		}
	}
	return nil
}

func listsOffering(ctx context.Context, all []desktop.Element, option string) []desktop.Element {
	return slices.DeleteFunc(slices.Clone(all), func(e desktop.Element) bool {
		return e.Role != desktop.Choice || e.Handle == nil || finder.In(e.Handle.Options(ctx)).Find(option, finder.Anything).Grade < finder.Alike
	})
}

// pickOne clicks an option, but leaves a box that is ticked already.
func (s *step) pickOne(ctx context.Context, said string, found []desktop.Element) error {
	e, err := s.one(ctx, said, found)
	switch {
	case err != nil:
		return err
	case finder.Boxes.Has(e.Role):
		return s.tick(ctx, e, said, true)
	}
	return s.clickAndSettle(ctx, e, plainClick)
}

// chooseFrom takes an option through the tree if the list has it there, and else opens the list as a person would.
func (s *step) chooseFrom(ctx context.Context, list desktop.Element, p chooseParams) error {
	var options []desktop.Element
	if list.Role == desktop.Choice && list.Handle != nil {
		options = list.Handle.Options(ctx)
	}
	if len(options) == 0 {
		return s.chooseByOpening(ctx, list, p)
	}
	found := finder.In(options).Find(p.Option, finder.Anything).Elements
	switch {
	case len(found) == 0:
		return replies.Say("choose.missing").Text("name", p.Option).Err()
	case len(found) > 1:
		var names []string
		for _, e := range found {
			names = append(names, e.Name)
		}
		return act.Quoting(replies.Say("choose.several").Text("name", p.Option).With("names", lang.Some(lang.Texts(names), 4)).Err())
	}
	s.board.hideFor(s.caller)
	isChosen := func(now desktop.Element) bool {
		option, _ := found[0].Handle.Now(ctx)
		return option.Checked || now.Name == found[0].Name
	}
	if found[0].Checked {
		return nil
	}
	if found[0].Handle.Press(ctx) && s.becomes(ctx, list, isChosen) {
		return nil
	}
	p.Option = found[0].Name
	return s.chooseByOpening(ctx, list, p)
}

func (s *step) chooseByOpening(ctx context.Context, list desktop.Element, p chooseParams) error {
	before := desktop.Survey(ctx, s.Desktop, s.Window, desktop.Everywhere)
	if err := s.click(ctx, list, plainClick); err != nil {
		return err
	}
	var found []desktop.Element
	look(ctx, effectTime, func() bool {
		s.survey(ctx, desktop.Everywhere)
		found = finder.In(newcomers(before, s.seen)).Find(p.Option, finder.Anything).Elements
		return len(found) > 0 || len(s.seen) == 0
	})
	if len(found) == 0 {
		found, _ = s.inPixels(ctx, p.Option) // what cannot be read is not found
	}
	if len(found) == 0 {
		return errors.Join(replies.Say("choose.missing").Text("name", p.Option).Err(), s.press(ctx, "escape"))
	}
	return s.pickOne(ctx, p.Option, found)
}
