package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"
	"unicode/utf8"

	"jarvis/act"
	"jarvis/act/clock"
	"jarvis/brain"
	"jarvis/brain/agent"
	"jarvis/brain/reflex"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/textfile"
	"jarvis/internal/diagnose"
)

type toolsCommand struct {
	JSON bool `help:"Print the tools with their schemas, as JSON."`
}

func (c toolsCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	scratch, err := diagnose.OpenScratch(ctx, h, cache, settings)
	if err != nil {
		return err
	}
	defer scratch.Close()
	tools := scratch.Gate().Tools(ctx)
	if c.JSON {
		return printJSON(tools)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, tool := range tools {
		fmt.Fprintf(table, "%s\t%s\t%s\n", tool.Signature(), tool.Risk, tool.Description)
	}
	return table.Flush()
}

type explainCommand struct {
	Model bool `help:"For lines that the reflex passes on, show the model's first step."`
}

const mostDue = 5

// explanation is what a line would do. Any further calls are in Then.
type explanation struct {
	Intent string          `json:"intent"`
	Tool   string          `json:"tool,omitempty"`
	Params json.RawMessage `json:"params,omitempty"`
	Then   []act.Call      `json:"then,omitempty"`
	Ask    string          `json:"ask,omitempty"` // the question for a missing slot
	Due    []string        `json:"due,omitempty"` // the next times of an alarm or a reminder
	Error  string          `json:"error,omitempty"`
}

// Run prints one object for each line, an empty one too, so that the two can be read side by side.
func (c explainCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	scratch, err := diagnose.OpenScratch(ctx, h, cache, settings)
	if err != nil {
		return err
	}
	defer scratch.Close()
	commands := scratch.Commands.Reflex()
	_, err = commands.Embed(ctx, "ready")
	if ctx.Err() != nil {
		return err
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "Only the templates are used:", err)
		commands.Embed = nil
	}
	var model *agent.Agent
	if c.Model {
		model = scratch.Agent(scratch.Gate())
		if err := model.Warm(ctx); err != nil {
			return err
		}
	}
	lines := bufio.NewReader(textfile.NewReader(os.Stdin))
	for {
		line, err := lines.ReadString('\n')
		atEnd := errors.Is(err, io.EOF)
		if atEnd && line == "" {
			return nil
		}
		if err != nil && !atEnd {
			return err
		}
		e := explain(ctx, commands, model, line)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := printJSON(e); err != nil {
			return err
		}
	}
}

// explain asks the model, if there is one, about a line that the reflex passes on.
func explain(ctx context.Context, commands *reflex.Reflex, model *agent.Agent, line string) explanation {
	e := explanation{Intent: "other"}
	if utf8.RuneCountInString(line) > brain.MaxText {
		e.Error = fmt.Sprintf("the line is over the limit of %d characters", brain.MaxText)
		return e
	}
	if command, matched := commands.Match(ctx, line); matched {
		e.Intent, e.Ask = command.Intent, command.Ask
		if len(command.Calls) > 0 {
			e.Tool, e.Params = command.Calls[0].Tool, command.Calls[0].Params
			e.Then = command.Calls[1:]
		}
		for _, at := range clock.Due(command.Calls, commands.Now(), mostDue) {
			e.Due = append(e.Due, at.Format(time.RFC3339))
		}
		return e
	}
	line = strings.TrimSpace(line)
	if model == nil || line == "" {
		return e
	}
	call, err := model.FirstStep(ctx, line)
	if err != nil {
		e.Error = err.Error()
	} else if call != nil {
		e.Tool, e.Params = call.Tool, call.Params
	}
	return e
}
