package memory

import (
	"context"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

const maxRecalled = 8

type factParams struct {
	Fact string `json:"fact"`
}

type queryParams struct {
	Query string `json:"query" max:"500"`
}

// Tools returns remember, correct_fact, recall and forget.
func (m Memory) Tools() []act.Tool {
	undo := []act.Undoer{m.reversible()}
	return []act.Tool{
		act.New(act.Spec[factParams]{
			Name: "remember", Description: "keep a fact about the user", Risk: act.Medium,
			Traits: act.Traits{Does: act.Saves, Undo: undo},
			Plan:   m.remember,
		}),
		act.New(act.Spec[factParams]{
			Name: "correct_fact", Description: `replace a kept fact, as in "my sister is Mira, not Maya"`, Risk: act.Medium, UserOnly: true,
			Traits: act.Traits{Does: act.Saves, Undo: undo},
			Plan:   m.correct,
		}),
		act.New(act.Spec[queryParams]{
			Name: "recall", Description: "look up kept facts",
			Traits: act.Traits{Reads: true},
			Run:    m.recall,
		}),
		act.New(act.Spec[queryParams]{
			Name: "forget", Description: "drop a kept fact", Risk: act.Medium,
			Traits: act.Traits{Does: act.Removes, Undo: undo, Tells: true},
			Plan:   m.forget,
		}),
	}
}

func (m Memory) recall(ctx context.Context, p queryParams) (act.Result, error) {
	matches, err := m.rank(ctx, p.Query)
	if err != nil {
		return act.Result{}, err
	}
	nothing := replies.Say("recall.nothing")
	if len(keywords(p.Query)) > 0 {
		matches = atLeast(matches, recalled)
	} else { // "what do you know about me?" is about everything
		nothing = replies.Say("recall.nothing_yet")
	}
	facts := best(matches, maxRecalled)
	if len(facts) == 0 {
		return act.Result{Reply: nothing}, nil
	}
	var sentences []lang.Phrase
	for _, fact := range facts {
		sentences = append(sentences, lang.Sentence(lang.Text(fact)))
	}
	var reply lang.Phrase = replies.Say("recall.told").With("facts", lang.Join(" ", sentences...))
	if rest := len(matches) - len(facts); rest > 0 {
		reply = lang.Join(" ", reply, replies.Say("recall.more").Int("rest", rest))
	}
	return act.Result{Text: strings.Join(facts, "\n"), Reply: reply}, nil
}
