package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"jarvis/internal/base/home"
	"jarvis/internal/control"
	"jarvis/internal/os/opener"
)

// tell sends a verb to the running copy.
func tell(h home.Home, verb control.Verb) (string, error) {
	client, err := control.Dial(h)
	if err != nil {
		return "", fmt.Errorf("%w; start one with `jarvis`", err)
	}
	defer client.Close()
	return client.Do(verb)
}

// unlessAbsent lets a command succeed when there is no copy for it to stop.
func unlessAbsent(err error) error {
	if errors.Is(err, control.ErrNotRunning) {
		fmt.Fprintln(os.Stderr, "Jarvis is not running.")
		return nil
	}
	return err
}

type talkCommand struct{}

func (talkCommand) Run(h home.Home) error {
	_, err := tell(h, control.Talk)
	return err
}

type stopCommand struct{}

func (stopCommand) Run(h home.Home) error {
	told, err := tell(h, control.Stop)
	if told != "" {
		fmt.Println(told)
	}
	return unlessAbsent(err)
}

type quitCommand struct{}

// Run returns once the copy has let go of its home, so that a script can start another at once.
func (quitCommand) Run(ctx context.Context, h home.Home) error {
	if _, err := tell(h, control.Quit); err != nil {
		return unlessAbsent(err)
	}
	return control.AwaitEnd(ctx, h)
}

type openCommand struct {
	Print bool `help:"Print the page's address instead."`
}

func (c openCommand) Run(ctx context.Context, h home.Home) error {
	address, err := tell(h, control.Page)
	if err != nil {
		return err
	}
	if c.Print {
		_, err = fmt.Println(address)
		return err
	}
	return opener.Open(ctx, address)
}

type statusCommand struct{}

func (statusCommand) Run(h home.Home) error { return printReply(h, control.Status) }

func printReply(h home.Home, verb control.Verb) error {
	text, err := tell(h, verb)
	if err == nil {
		_, err = fmt.Println(text)
	}
	return err
}
