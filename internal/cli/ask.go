package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"jarvis/brain"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
)

type askCommand struct {
	Text  []string `arg:"" optional:"" help:"What to ask."`
	Audio string   `placeholder:"FILE" help:"A WAV recording to take the request from."`
	JSON  bool     `help:"Print the turn's events, one a line."`
	Quiet bool     `help:"Do not speak."`
	approvalFlag
}

func (c askCommand) Validate() error {
	if (len(c.Text) > 0) == (c.Audio != "") {
		return errors.New("give either a text or --audio FILE")
	}
	return nil
}

func (c askCommand) Run(ctx context.Context, h home.Home) error {
	request := brain.Request{Text: strings.Join(c.Text, " "), Quiet: c.Quiet, Approve: c.policy()}
	if c.Audio != "" {
		clip, err := audio.ReadWAV(c.Audio)
		if err != nil {
			return err
		}
		request.Audio = new(clip.Resample(audio.SpeechRate))
	}
	var actions []event.ToolResult
	outcome, err := runTurn(ctx, h, request, func(e event.Event) (err error) {
		if response, ok := e.Body.(event.Response); ok {
			actions = response.Actions
		}
		if c.JSON {
			return printJSON(e)
		}
		switch body := e.Body.(type) {
		case event.Heard:
			if c.Audio != "" {
				fmt.Fprintln(os.Stderr, "Heard:", body.Text)
			}
		case event.Response:
			_, err = fmt.Println(printable(body.Text))
		case event.Error:
			fmt.Fprintln(os.Stderr, printable(body.Message))
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case outcome == event.Unheard:
		fmt.Fprintln(os.Stderr, "No speech was heard in", c.Audio)
	case outcome == event.Stopped:
		return errors.New("stopped")
	case outcome == event.Broken || allFailed(actions):
		return errReported
	}
	return nil
}

func allFailed(actions []event.ToolResult) bool {
	return len(actions) > 0 && !slices.ContainsFunc(actions, func(a event.ToolResult) bool { return a.Status == event.OK })
}
