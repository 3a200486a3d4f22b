package notes

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

type addParams struct {
	Items act.Words `json:"items,omitempty"`
	List  string    `json:"list,omitempty" max:"100"`
}

const longestItem, mostAdded = 500, 100

func (f *folder) add() act.Tool {
	return act.New(act.Spec[addParams]{
		Name: "add_to_list", Description: "add items to a list, which is made if need be", Risk: act.Medium,
		Traits: act.Traits{Does: act.Saves | act.Sets, Undo: f.files.Undoers(), Tells: true},
		Plan:   f.planAdd,
	})
}

func (f *folder) planAdd(ctx context.Context, _ *act.Caller, p addParams) (act.Plan, error) {
	all := strings.Join(p.Items, "\n")
	if len(p.Items) > mostAdded || slices.ContainsFunc(p.Items, func(text string) bool { return len([]rune(text)) > longestItem }) {
		return act.Plan{}, replies.Say("list.too_much").Int("items", mostAdded).Int("characters", longestItem).Err()
	}
	l, err := f.called(ctx, p.List)
	if err = cmp.Or(act.CheckNoPassword(all), err); err != nil {
		return act.Plan{}, err
	}
	plan, err := f.files.Change(l.path, func(text string) (string, lang.Phrase, error) {
		c := parseList(cmp.Or(text, "# "+l.name()+"\n"))
		var added, there []lang.Phrase
		for line := range strings.Lines(all) {
			var isNew bool
			if line = strings.TrimSpace(line); line == "" {
				continue
			} else if c, isNew = c.with(line); isNew {
				added = append(added, lang.Text(line))
			} else {
				there = append(there, lang.Text(line))
			}
		}
		return c.text(), l.additionReply(added, there), nil
	})
	plan.Ask, plan.Detail = replies.Ask("list.ask_add").Text("list", l.name()), all
	return f.saving(l.path, plan), err
}

func (l list) additionReply(added, there []lang.Phrase) lang.Phrase {
	about := func(m *lang.Message, items []lang.Phrase) lang.Phrase {
		if items == nil {
			return nil
		}
		return m.With("items", lang.Some(items, mostSaid)).Text("list", l.name())
	}
	switch {
	case added != nil || there != nil:
		return lang.Join(" ", about(replies.Say("list.added"), added), about(replies.Say("list.already"), there))
	case l.isNew:
		return replies.Say("list.made").Text("list", l.name())
	}
	return replies.Say("list.exists").Text("list", l.name())
}

type itemParams struct {
	Item string `json:"item,omitempty" max:"500"`
	List string `json:"list,omitempty" max:"100"`
}

func (f *folder) read() act.Tool {
	return act.New(act.Spec[itemParams]{
		Name: "read_list", Description: "read a list, or name them all",
		Traits: act.Traits{Reads: true, Outside: true, Answers: true, Subtle: []string{"item"}},
		Run: func(ctx context.Context, p itemParams) (act.Result, error) {
			all, err := f.among(ctx, p.List)
			return act.Result{Reply: reading(all, p.Item, mostSaid), Text: reading(all, p.Item, mostLists).In(lang.English)}, err
		},
	})
}

// among gives the list of a name, or with no name all of them.
func (f *folder) among(ctx context.Context, name string) ([]list, error) {
	if withoutTheNoun(name) == "" {
		return f.lists(ctx)
	}
	l, err := f.called(ctx, name)
	if err == nil && l.isNew {
		return nil, replies.Say("list.unknown").Text("list", withoutTheNoun(name)).Err()
	}
	return []list{l}, err
}

func reading(all []list, sought string, most int) lang.Phrase {
	var names []lang.Phrase
	for _, l := range all {
		if found := slices.DeleteFunc(l.meant(sought), func(i item) bool { return i.isDone }); len(found) > 0 {
			return replies.Say("list.has").Text("item", found[0].text).Text("list", l.name())
		}
		names = append(names, lang.Text(l.name()))
	}
	var lacks lang.Phrase
	if sought != "" {
		lacks = replies.Say("list.lacks").Text("item", sought)
	}
	switch {
	case len(all) == 0:
		return replies.Say("list.none")
	case len(all) > 1:
		return lang.Join(" ", lacks, replies.Say("list.names").With("names", lang.Some(names, most)))
	case all[0].open() == nil:
		return replies.Say("list.empty").Text("list", all[0].name())
	}
	items := lang.Some(lang.Texts(all[0].open()), most)
	return lang.Join(" ", lacks, replies.Say("list.holds").Text("list", all[0].name()).With("items", items))
}
