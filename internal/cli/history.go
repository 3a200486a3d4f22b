package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/base/store"
	"jarvis/internal/control"
)

type historyCommand struct {
	Words []string `arg:"" optional:"" help:"Only the turns that hold this text."`
	JSON  bool     `help:"Export the whole records as JSON." xor:"what"`
	Erase bool     `help:"Erase the whole history and the model's context. No earlier change can be undone afterwards." xor:"what"`
}

func (c historyCommand) Validate() error {
	if c.Erase && len(c.Words) > 0 {
		return fmt.Errorf("--erase erases every turn, so it takes no words")
	}
	return nil
}

func (c historyCommand) Run(ctx context.Context, h home.Home) error {
	data, err := store.Open(ctx, h.Database())
	if err != nil {
		return err
	}
	defer data.Close()
	if c.Erase {
		return erase(ctx, h, data)
	}
	turns, err := data.SearchTurns(ctx, strings.Join(c.Words, " "))
	if err == nil && c.JSON {
		return printJSON(append([]store.Turn{}, turns...))
	}
	for _, turn := range turns {
		mark := ""
		if turn.Outcome != event.Completed {
			mark = fmt.Sprintf(" [%s]", turn.Outcome)
		}
		fmt.Printf("%s  %s → %s%s\n", turn.At.Format(time.DateTime), printable(turn.Heard), printable(turn.Reply), mark)
	}
	return err
}

// erase has a running copy end its turns and forget them first. One of an earlier version only clears its page.
func erase(ctx context.Context, h home.Home, data *store.Store) error {
	if err := errors.Join(inform(h, control.Erased), data.Erase(ctx)); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "The history is erased, and no earlier change can be undone. Remembered facts and timers stay.")
	return nil
}
