package guide

import (
	"context"
	"encoding/json"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/act/verbs"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
)

// isWorkable reports whether a window is in front that the tools may work.
func isWorkable(ctx context.Context, kit *ability.Kit, _ ability.Slots) bool {
	in, err := kit.Session.InputFor(ctx, &act.Caller{})
	return err == nil && in.Window.ID != 0
}

func helpHere(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "help_here", Description: "what can be said in this window", UserOnly: true,
		Traits: act.Traits{Reads: true, Outside: true},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			in, err := kit.Session.InputFor(ctx, &act.Caller{})
			if err != nil {
				return act.Result{}, err
			}
			const mostOwn, mostVerbs = 3, 4
			own, all := lang.Texts(kit.Phrases()), desktop.Survey(ctx, in.Desktop, in.Window, desktop.InView)
			focused, _ := in.Focus(ctx)
			controls, keyed := forControls(all), forVerbs(verbs.KeysIn(in.Window, focused))
			numbers := []lang.Phrase{replies.Say("here.numbers")}
			said := slices.Concat(own[:min(len(own), mostOwn)], controls, keyed[:min(len(keyed), mostVerbs)], numbers)
			for i, phrase := range said {
				said[i] = lang.Join("", lang.Text("“"), phrase, lang.Text("”"))
			}
			return act.Result{
				Text:  lang.Join("\n", slices.Concat(own, controls, keyed, numbers)...).In(lang.English),
				Reply: replies.Say("here.try").With("window", in.Window.Called()).With("examples", lang.Or(said...)),
			}, nil
		},
	})
}

// forControls gives a sentence for one control of each kind, those of a page before its browser's.
func forControls(all []desktop.Element) (sentences []lang.Phrase) {
	controls := finder.Controls(all)
	if slices.ContainsFunc(controls, func(e desktop.Element) bool { return e.InPage }) {
		controls = slices.DeleteFunc(controls, func(e desktop.Element) bool { return !e.InPage })
	}
	for _, way := range []struct {
		kind     finder.Kind
		sentence *lang.Message
	}{
		{finder.Kind{desktop.PushButton, desktop.Link, desktop.Menu}, replies.Say("here.click")},
		{finder.Kind{desktop.Field}, replies.Say("here.fill")},
		{finder.Kind{desktop.Checkbox}, replies.Say("here.tick")},
		{finder.Kind{desktop.Choice}, replies.Say("here.choose")},
	} {
		if i := slices.IndexFunc(controls, func(e desktop.Element) bool { return way.kind.Has(e.Role) && finder.Label(e, all) != "" }); i >= 0 {
			sentences = append(sentences, way.sentence.Text("name", act.Shorten(finder.Label(controls[i], all), 30)))
		}
	}
	return sentences
}

// forVerbs gives an example of each verb that has keys.
func forVerbs(keys map[string]string) (sentences []lang.Phrase) {
	for _, file := range ability.AllCommands() {
		for _, d := range file.Content.Command {
			var p struct{ Verb string }
			if json.Unmarshal([]byte(d.Params), &p) == nil && keys[p.Verb] != "" {
				sentences = append(sentences, lang.Text(examplesIn(ability.Commands{Command: []ability.Definition{d}})[0].Text))
			}
		}
	}
	return sentences
}
