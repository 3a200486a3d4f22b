package app

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/brain"
	"jarvis/brain/assistant"
	"jarvis/brain/dictation"
	"jarvis/brain/llm"
	"jarvis/brain/reflex"
	"jarvis/webui"
)

// forms joins the page's forms to the parts that own what they change.
type forms struct{ *resident }

func (f forms) Withdraw(turn int64) { f.Brain.Withdraw(turn) }
func (f forms) AwaitHistory()       { f.Brain.Recorded() }

// performing returns what carries out a plan, unless making it has failed.
func (f forms) performing(ctx context.Context) func(act.Plan, error) error {
	return func(plan act.Plan, err error) error {
		if err != nil {
			return err
		}
		return f.Brain.Perform(ctx, plan)
	}
}

func (f forms) EnterFact(ctx context.Context, id int64, text string) error {
	return f.performing(ctx)(f.kit.facts().Entering(ctx, id, text))
}

func (f forms) EnterTimer(ctx context.Context, id int64, label, when string) error {
	return f.performing(ctx)(f.kit.timers.Entering(ctx, id, label, when))
}

func (f forms) Phrases() (all webui.Phrases) {
	s := f.settings.Get()
	for _, word := range s.Listen.Vocabulary {
		all.Words = append(all.Words, webui.Phrase{Said: word})
	}
	for _, said := range slices.Sorted(maps.Keys(s.Dictate.Replace)) {
		all.Replacements = append(all.Replacements, webui.Phrase{Said: said, Meaning: s.Dictate.Replace[said]})
	}
	for _, c := range f.kit.Commands.Own.List() {
		all.Commands = append(all.Commands, webui.Phrase{Said: c.Phrase, Title: strings.Join(c.Say, " · "), Meaning: c.Does})
	}
	return all
}

func (f forms) Add(ctx context.Context, kind webui.PhraseKind, said, meaning string) error {
	perform, words := f.performing(ctx), assistant.Words{Kit: &f.kit.Kit}
	switch kind {
	case webui.Word:
		return perform(words.Learning(said))
	case webui.Replacement:
		return perform(words.Replacing(said, meaning))
	case webui.Command:
		return perform(f.kit.Commands.Reflex().Teaching(ctx, said, meaning))
	}
	return fmt.Errorf("there is no list %.40q", kind)
}

func (f forms) Remove(ctx context.Context, kind webui.PhraseKind, said string) error {
	perform, words := f.performing(ctx), assistant.Words{Kit: &f.kit.Kit}
	switch kind {
	case webui.Word:
		return perform(words.Unlearning(said))
	case webui.Replacement:
		return perform(words.Unreplacing(said))
	case webui.Command:
		return perform(f.kit.Commands.Own.Removal(said))
	}
	return fmt.Errorf("there is no list %.40q", kind)
}

func (f forms) Try(ctx context.Context, said string) (webui.Trial, error) {
	if err := brain.CheckLength(said); err != nil {
		return webui.Trial{}, err
	}
	s := f.settings.Get().Dictate
	command, _ := f.kit.Commands.Reflex().Match(ctx, said)
	writer := dictation.Writer{Style: dictation.StyleOf(s.Replace, s.Tidy)}
	trial := webui.Trial{Does: reflex.Describe(command.Calls), Says: command.Ask, Written: writer.Add(said)}
	if trial.Does+trial.Says == "" {
		trial.Does = command.Intent // one that the brain does itself
	}
	return trial, nil
}

func (f forms) Server() string              { return llm.ServerURL(f.settings.Get().Model) }
func (f forms) Retry(download string) error { return f.panel.Retry(download) }

func (f forms) StoreKey(key string) error {
	if err := llm.KeepKey(f.home.Settings(), f.settings.Get().Model, strings.TrimSpace(key)); err != nil {
		return err
	}
	return f.settings.Reload()
}

func (f forms) CheckServer(ctx context.Context) (webui.Checked, error) {
	model, models, err := f.Engines.Model.CheckServer(ctx)
	return webui.Checked{Model: model, Models: models}, err
}
