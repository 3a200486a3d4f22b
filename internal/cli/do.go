package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"jarvis/act"
	"jarvis/brain"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
)

type doCommand struct {
	Tool   string `arg:"" help:"The tool's name."`
	Params string `arg:"" optional:"" name:"json" default:"{}" help:"Its parameters, as a JSON object."`
	approvalFlag
}

// doResult is what `jarvis do` prints.
type doResult struct {
	Status event.Status `json:"status"`
	Result string       `json:"result"`
}

func (c doCommand) Run(ctx context.Context, h home.Home) error {
	result := c.call(ctx, h)
	err := printJSON(result)
	if err != nil || result.Status == event.OK {
		return err
	}
	return errReported
}

func (c doCommand) call(ctx context.Context, h home.Home) doResult {
	result := doResult{Status: event.Failed, Result: "stopped"}
	var params json.RawMessage
	err := json.Unmarshal([]byte(c.Params), &params)
	if err != nil {
		err = fmt.Errorf("the parameters are not valid JSON: %w", err)
	} else {
		request := brain.Request{Call: &act.Call{Tool: c.Tool, Params: params}, Quiet: true, Approve: c.policy()}
		_, err = runTurn(ctx, h, request, func(e event.Event) error {
			switch body := e.Body.(type) {
			case event.ToolResult:
				result = doResult{Status: body.Status, Result: body.Result}
			case event.Error:
				result.Result = body.Message
			}
			return nil
		})
	}
	if err != nil && ctx.Err() == nil {
		return doResult{Status: event.Failed, Result: err.Error()}
	}
	return result
}

type undoCommand struct{}

func (undoCommand) Run(ctx context.Context, h home.Home) error { return printCall(ctx, h, "undo") }

type repairCommand struct{}

func (repairCommand) Run(ctx context.Context, h home.Home) error {
	return printCall(ctx, h, "repair_data")
}

// printCall runs a tool that takes nothing, and prints its result as plain text.
func printCall(ctx context.Context, h home.Home, tool string) error {
	result := doCommand{Tool: tool, Params: "{}"}.call(ctx, h)
	if result.Status != event.OK {
		return errors.New(printable(result.Result))
	}
	_, err := fmt.Println(printable(result.Result))
	return err
}
