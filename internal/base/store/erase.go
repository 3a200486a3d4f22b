package store

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/traces"
)

const (
	// UndoTime is how long a forgotten fact can be brought back.
	UndoTime = 5 * time.Minute
	// longestTurn is how long an erasure is kept in mind for the turns that it has overtaken.
	longestTurn = time.Hour
)

// erasure reaches the turns that began before it, also those that are stored only afterwards.
type erasure struct {
	at    time.Time
	all   bool
	words traces.Words
}

// since returns the erasures that have come after a turn began.
func (s *Store) since(began time.Time) []erasure {
	if time.Until(began) <= 0 {
		s.erasures = slices.DeleteFunc(s.erasures, func(e erasure) bool { return began.Sub(e.at) > longestTurn })
	}
	return slices.DeleteFunc(slices.Clone(s.erasures), func(e erasure) bool { return e.at.Before(began) })
}

// Erase erases the history, the model's context, the way back from every change, and any file that was set aside.
// Facts and timers stay.
func (s *Store) Erase(ctx context.Context) error {
	return s.use(ctx, func() error {
		s.erasures = append(s.erasures, erasure{at: time.Now(), all: true})
		clear(s.held)
		if err := s.clearContext(ctx); err != nil {
			return err
		}
		const erase = "INSERT INTO turns_index (turns_index) VALUES ('delete-all'); DELETE FROM turns; DELETE FROM journal"
		if _, err := s.db.ExecContext(ctx, erase); err != nil {
			return err
		}
		if err := s.removeAside(time.Now().AddDate(1000, 0, 0)); err != nil {
			return err
		}
		return s.scrub(ctx)
	})
}

// Expire erases what is older than some days. With none, the context is kept off the disk, and changes can be undone for a day.
func (s *Store) Expire(ctx context.Context, now time.Time, days int) error {
	turns, changes := now.AddDate(0, 0, -days), now.AddDate(0, 0, -max(days, 1))
	if days == 0 {
		turns = now.AddDate(1000, 0, 0)
	}
	return s.use(ctx, func() error {
		s.keepContextUnsaved(days == 0)
		const anyDue = `SELECT EXISTS (SELECT 1 FROM turns WHERE at < ?1) OR EXISTS (SELECT 1 FROM context WHERE at < ?1)
			OR EXISTS (SELECT 1 FROM journal WHERE at < ?2)`
		var due bool
		if err := s.db.QueryRowContext(ctx, anyDue, turns.UnixMilli(), changes.UnixMilli()).Scan(&due); err != nil || !due {
			return err
		}
		// What falls due within the hour goes too, so that the file is not rewritten after every turn.
		const expire = "DELETE FROM turns WHERE at < ?1; DELETE FROM context WHERE at < ?1; DELETE FROM journal WHERE at < ?2"
		if _, err := s.db.ExecContext(ctx, expire, turns.Add(time.Hour).UnixMilli(), changes.Add(time.Hour).UnixMilli()); err != nil {
			return err
		}
		if err := s.removeAside(changes); err != nil {
			return err
		}
		return s.scrub(ctx)
	})
}

// NewTicket names a fact that is about to be forgotten, and tells nothing of it.
func NewTicket() string { return rand.Text() }

// Forget deletes a fact, with the model's context and the words by which the history tells of it. For a while, its ticket
// brings it back.
func (s *Store) Forget(ctx context.Context, fact Fact, words traces.Words, ticket string) error {
	ctx = context.WithoutCancel(ctx) // the fact must not go and leave its traces
	return s.use(ctx, func() error {
		s.erasures = append(s.erasures, erasure{at: time.Now(), words: words})
		if err := s.clearContext(ctx); err != nil {
			return err
		}
		if err := s.blankTurns(ctx, words); err != nil {
			return err
		}
		if _, err := s.db.ExecContext(ctx, "DELETE FROM facts WHERE id = ?", fact.ID); err != nil {
			return err
		}
		s.held[ticket] = append(s.held[ticket], fact)
		time.AfterFunc(UndoTime, func() { s.Redeem(ticket) })
		return s.scrub(ctx)
	})
}

// Redeem gives the forgotten facts of a ticket once, unless their time is over.
func (s *Store) Redeem(ticket string) (facts []Fact) {
	_ = s.locked(context.Background(), func() error {
		facts = s.held[ticket]
		delete(s.held, ticket)
		return nil
	})
	return facts
}

func (s *Store) blankTurns(ctx context.Context, words traces.Words) error {
	turns, err := scanAll(ctx, s.db, scanTurn, allTurns)
	if err != nil {
		return err
	}
	for _, turn := range turns {
		if blanked, changed := turn.without(words); changed {
			if _, err := s.putTurn(ctx, blanked); err != nil {
				return err
			}
		}
	}
	return nil
}

// without blanks the words out of a turn that tells of them. One that is not over may yet come to, so there any word goes.
func (t Turn) without(words traces.Words) (_ Turn, changed bool) {
	texts := []string{t.Heard, t.Think, t.Reply}
	for _, action := range t.Actions {
		texts = append(texts, traces.TextOf(action.Params), action.Result)
	}
	all := strings.Join(texts, " ")
	if !words.AreToldIn(all) && !words.Telling().AnyIn(all) && (t.Outcome != event.Unfinished || !words.AnyIn(all)) {
		return t, false
	}
	t.Heard, t.Think, t.Reply = words.Blank(t.Heard), words.Blank(t.Think), words.Blank(t.Reply)
	t.Actions = slices.Clone(t.Actions)
	for i, action := range t.Actions {
		t.Actions[i].Result = words.Blank(action.Result)
		if words.AnyIn(traces.TextOf(action.Params)) {
			t.Actions[i].Params = nil
		}
	}
	return t, true
}

// Scrub leaves no byte of what has been deleted or overwritten.
func (s *Store) Scrub(ctx context.Context) error {
	return s.use(ctx, func() error { return s.scrub(ctx) })
}

// scrub writes the file anew, since a page keeps copies of rows that have moved out of it, and then empties the log.
func (s *Store) scrub(ctx context.Context) error {
	const rewrite = `INSERT INTO facts_index (facts_index) VALUES ('rebuild');
		INSERT INTO turns_index (turns_index) VALUES ('optimize'); VACUUM`
	if _, err := s.db.ExecContext(ctx, rewrite); err != nil {
		return err
	}
	var blocked bool
	var frames, moved int
	err := s.db.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&blocked, &frames, &moved)
	if err == nil && blocked {
		return replies.Say("in_use").Text("path", s.path).Err()
	}
	return err
}
