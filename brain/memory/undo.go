package memory

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// revision is the journal's record of a change to the facts. It holds none of their words, which would outlast a forgetting.
type revision struct {
	Added  int64  `json:"added,omitempty"`  // the time of a new fact, in Unix milliseconds
	Ticket string `json:"ticket,omitempty"` // of a forgotten one
}

func (m Memory) reversible() act.Reversible[revision] {
	return act.Reversible[revision]{Kind: "fact", Undo: m.undo, Describe: revision.describe}
}

func (r revision) describe() lang.Phrase {
	switch {
	case r.Ticket == "":
		return replies.Say("change.remembered")
	case r.Added == 0:
		return replies.Say("change.forgot")
	}
	return replies.Say("change.corrected")
}

func (m Memory) undo(ctx context.Context, r revision, _ []byte) error {
	facts, err := m.Store.Facts(ctx)
	if err != nil {
		return err
	}
	if r.Ticket != "" {
		held := m.Store.Redeem(r.Ticket)
		if len(held) == 0 {
			return replies.Say("change.lapsed").With("length", lang.Length(store.UndoTime)).Because(act.ErrGone).Err()
		}
		for _, fact := range slices.Backward(held) {
			if err := m.Store.PutFact(ctx, fact); err != nil {
				return err
			}
		}
	}
	for _, fact := range facts {
		if r.Added != 0 && fact.At.UnixMilli() == r.Added {
			return m.Store.DeleteFact(ctx, fact.ID)
		}
	}
	return nil
}
