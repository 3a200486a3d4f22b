package assistant

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// In characters.
const longestWord, longestText = 100, 2000

// Words are the user's vocabulary and the replacements for dictation, which the settings keep.
type Words struct{ Kit *ability.Kit }

// amendment is the journal's record of a word or a replacement, with its text before and after. An empty one is absent.
type amendment struct {
	Said          string `json:"said"`
	Before        string `json:"before,omitempty"`
	After         string `json:"after,omitempty"`
	IsReplacement bool   `json:"is_replacement,omitempty"`
}

type wordParams struct {
	Word string `json:"word" max:"100"`
}

type saidParams struct {
	Said string `json:"said" max:"100"`
}

type replacementParams struct {
	Said    string `json:"said" max:"100"`
	Written string `json:"written" max:"2000"`
}

func (w Words) tools() []act.Tool {
	saves := act.Traits{Does: act.Saves, Undo: []act.Undoer{w.reversible()}}
	removes := act.Traits{Does: act.Removes, Undo: saves.Undo}
	return []act.Tool{
		act.New(act.Spec[wordParams]{
			Name: "add_word", Description: "listen for a name or an unusual word", UserOnly: true, Traits: saves,
			Plan: func(_ context.Context, _ *act.Caller, p wordParams) (act.Plan, error) { return w.Learning(p.Word) },
		}),
		act.New(act.Spec[wordParams]{
			Name: "remove_word", Description: "take a word out of the vocabulary", UserOnly: true, Traits: removes,
			Plan: func(_ context.Context, _ *act.Caller, p wordParams) (act.Plan, error) { return w.Unlearning(p.Word) },
		}),
		act.New(act.Spec[act.None]{
			Name: "list_words", Description: "name the vocabulary and the replacements", UserOnly: true, Traits: act.Traits{Reads: true},
			Run: func(context.Context, act.None) (act.Result, error) { return act.Result{Reply: w.listed()}, nil },
		}),
		act.New(act.Spec[replacementParams]{
			Name: "add_replacement", Description: "have dictation write a text for some words", UserOnly: true, Traits: saves,
			Plan: func(_ context.Context, _ *act.Caller, p replacementParams) (act.Plan, error) {
				return w.Replacing(p.Said, p.Written)
			},
		}),
		act.New(act.Spec[saidParams]{
			Name: "remove_replacement", Description: "have dictation write those words again", UserOnly: true, Traits: removes,
			Plan: func(_ context.Context, _ *act.Caller, p saidParams) (act.Plan, error) { return w.Unreplacing(p.Said) },
		}),
	}
}

func (w Words) listed() lang.Phrase {
	const mostSaid = 12
	s := w.Kit.Settings()
	var vocabulary, replaced lang.Phrase = replies.Say("words.none"), nil
	if len(s.Listen.Vocabulary) > 0 {
		vocabulary = replies.Say("words.vocabulary").With("words", lang.Some(lang.Texts(s.Listen.Vocabulary), mostSaid))
	}
	if said := slices.Sorted(maps.Keys(s.Dictate.Replace)); len(said) > 0 {
		replaced = replies.Say("words.replacements").With("words", lang.Some(lang.Texts(said), mostSaid))
	}
	return lang.Join(" ", vocabulary, replaced)
}

// Learning is the plan to add a word, or to spell one anew.
func (w Words) Learning(word string) (act.Plan, error) {
	word, err := sayable(word)
	known := among(w.Kit.Settings().Listen.Vocabulary, word)
	return w.plan(amendment{Said: word, Before: known, After: word}, replies.Say("words.learnt").Text("word", word)), err
}

// Unlearning is the plan to take a word out.
func (w Words) Unlearning(word string) (act.Plan, error) {
	known := among(w.Kit.Settings().Listen.Vocabulary, word)
	if known == "" {
		return act.Plan{}, replies.Say("words.unknown").Text("word", word).Err()
	}
	return w.plan(amendment{Said: known, Before: known}, replies.Say("words.unlearnt").Text("word", known)), nil
}

// Replacing is the plan to have a text written for some words.
func (w Words) Replacing(said, written string) (act.Plan, error) {
	said, err := sayable(said)
	if written == "" || utf8.RuneCountInString(written) > longestText {
		err = replies.Say("words.bad_text").Int("limit", longestText).Err()
	}
	if err == nil {
		err = act.CheckNoPassword(said + ": " + written)
	}
	known, before := w.replacementOf(said)
	if known != "" {
		said = known
	}
	reply := replies.Say("words.replaced").Text("word", said).Text("text", written)
	return w.plan(amendment{Said: said, Before: before, After: written, IsReplacement: true}, reply), err
}

// Unreplacing is the plan to take a replacement out.
func (w Words) Unreplacing(said string) (act.Plan, error) {
	known, before := w.replacementOf(said)
	if known == "" {
		return act.Plan{}, replies.Say("words.no_replacement").Text("word", said).Err()
	}
	return w.plan(amendment{Said: known, Before: before, IsReplacement: true}, replies.Say("words.unreplaced").Text("word", known)), nil
}

func (w Words) replacementOf(said string) (known, written string) {
	table := w.Kit.Settings().Dictate.Replace
	known = among(slices.Sorted(maps.Keys(table)), said)
	return known, table[known]
}

func among(words []string, word string) string {
	if i := slices.IndexFunc(words, func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(word)) }); i >= 0 {
		return words[i]
	}
	return ""
}

func sayable(words string) (string, error) {
	words = strings.Join(strings.Fields(words), " ")
	if !strings.ContainsFunc(words, unicode.IsLetter) || utf8.RuneCountInString(words) > longestWord {
		return words, replies.Say("words.unsayable").Int("limit", longestWord).Err()
	}
	return words, nil
}

func (w Words) plan(a amendment, reply lang.Phrase) act.Plan {
	return act.Plan{
		Snapshot: func(context.Context) (*store.Change, error) { return w.reversible().Record(a, nil) },
		Slight:   true,
		Run:      func(context.Context) (act.Result, error) { return act.Result{Reply: reply}, w.put(a, a.After) },
	}
}

func (w Words) reversible() act.Reversible[amendment] {
	return act.Reversible[amendment]{
		Kind:     "word",
		Undo:     func(_ context.Context, a amendment, _ []byte) error { return w.put(a, a.Before) },
		Describe: func(a amendment) lang.Phrase { return replies.Say("words.change").Text("word", a.Said) },
	}
}

func (w Words) put(a amendment, text string) error {
	settings, file := w.Kit.Settings(), w.Kit.Home.Settings()
	if a.IsReplacement {
		table := map[string]string{}
		maps.Copy(table, settings.Dictate.Replace)
		if table[a.Said] = text; text == "" {
			delete(table, a.Said)
		}
		return errors.Join(config.SetTable(file, "dictate.replace", table), w.Kit.Reload())
	}
	words := append([]string{}, settings.Listen.Vocabulary...)
	words = slices.DeleteFunc(words, func(known string) bool { return strings.EqualFold(known, a.Said) })
	if text != "" {
		words = append(words, text)
	}
	return errors.Join(config.Set(file, "listen.vocabulary", words), w.Kit.Reload())
}
