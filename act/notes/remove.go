package notes

import (
	"context"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

func (f *folder) remove() act.Tool {
	return act.New(act.Spec[itemParams]{
		Name: "remove_from_list", Description: `take an item, or "all", off a list; with no item, delete the list`, Risk: act.Medium,
		Traits: act.Traits{Does: act.Removes, Undo: f.files.Undoers(), Tells: true, Outside: true},
		Plan:   f.planRemove,
	})
}

func (f *folder) planRemove(ctx context.Context, caller *act.Caller, p itemParams) (act.Plan, error) {
	tokens := spoken.Tokenise(p.Item).Tokens
	if len(tokens) > 1 || (len(tokens) == 1 && !phrasing.Everything.In(tokens)) {
		return f.planItem(ctx, caller, p)
	}
	l, err := f.called(ctx, p.List)
	switch {
	case err != nil:
		return act.Plan{}, err
	case l.isNew:
		return act.Plan{}, replies.Say("list.unknown").Text("list", l.name()).Err()
	case len(tokens) > 0:
		plan, err := f.planWithout(l, l.items, replies.Say("list.cleared").Text("list", l.name()))
		plan.Ask, plan.Confirm = replies.Ask("list.ask_clear").Text("list", l.name()), true
		return plan, err
	}
	plan, err := f.files.Trash(l.path)
	plan.Ask, plan.Confirm = replies.Ask("list.ask_delete").Text("list", l.name()), true
	plan.Detail = strings.Join(l.open(), "\n")
	return f.saving(l.path, plan), err
}

func (f *folder) planItem(ctx context.Context, caller *act.Caller, p itemParams) (act.Plan, error) {
	all, err := f.among(ctx, p.List)
	if err != nil {
		return act.Plan{}, err
	}
	var choices []act.Choice
	var names []lang.Phrase
	var plan func() (act.Plan, error)
	for _, l := range all {
		for _, i := range l.meant(p.Item) {
			choice := act.Choice{Name: replies.Say("list.on").Text("item", i.text).Text("list", l.name()), Pick: act.PickOf(l.name(), i.text)}
			plan = func() (act.Plan, error) {
				return f.planWithout(l, []item{i}, replies.Say("list.removed").Text("item", i.text).Text("list", l.name()))
			}
			if choice.Pick == caller.Picked() {
				return plan()
			}
			choices, names = append(choices, choice), append(names, choice.Name)
		}
	}
	switch len(choices) {
	case 0:
		return act.Plan{}, replies.Say("list.lacks").Text("item", p.Item).Err()
	case 1:
		return plan()
	}
	return act.Plan{}, act.Quoting(act.Which(replies.Ask("list.which_item").With("names", lang.Or(names...)), choices))
}

func (f *folder) planWithout(l list, items []item, reply lang.Phrase) (act.Plan, error) {
	plan, err := f.files.Change(l.path, func(text string) (string, lang.Phrase, error) {
		if !slices.Equal(parseList(text).lines, l.lines) {
			return "", nil, replies.Say("list.changed").Err()
		}
		return l.without(items...).text(), reply, nil
	})
	plan.Ask = replies.Ask("list.ask_remove").Text("list", l.name())
	for _, i := range items {
		plan.Detail += i.text + "\n"
	}
	return f.saving(l.path, plan), err
}
