package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"jarvis/internal/base/home"
	"jarvis/internal/base/store"
	"jarvis/internal/control"
)

type historyCommand struct {
	Words []string `arg:"" optional:"" help:"Only the turns that hold this text."`
	JSON  bool     `help:"Export the whole records as JSON." xor:"what"`
	Erase bool     `help:"Erase the whole history and the model's context." xor:"what"`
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
		defer tell(h, control.Erased) //nolint:errcheck // only a tray program has a page to clear
		return data.EraseTurns(ctx, time.Now().Add(time.Hour))
	}
	turns, err := data.SearchTurns(ctx, strings.Join(c.Words, " "))
	if err == nil && c.JSON {
		return printJSON(append([]store.Turn{}, turns...))
	}
	for _, turn := range turns {
		fmt.Printf("%s  %s → %s\n", turn.At.Format(time.DateTime), printable(turn.Heard), printable(turn.Reply))
	}
	return err
}
