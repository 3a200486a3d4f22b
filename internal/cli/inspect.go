package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"
	"unicode/utf8"

	"jarvis/act"
	"jarvis/brain"
	"jarvis/brain/reflex"
	"jarvis/internal/app"
	"jarvis/internal/config"
	"jarvis/internal/textfile"
)

type toolsCommand struct {
	JSON bool `help:"Print the tools with their schemas, as JSON."`
}

func (c toolsCommand) Run() error {
	if c.JSON {
		return printJSON(app.Tools())
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, tool := range app.Tools() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", tool.Signature(), tool.Risk, tool.Description)
	}
	return table.Flush()
}

type explainCommand struct{}

// explanation is what a line would do. Any further calls are in Then.
type explanation struct {
	Intent string          `json:"intent"`
	Tool   string          `json:"tool,omitempty"`
	Params json.RawMessage `json:"params,omitempty"`
	Then   []act.Call      `json:"then,omitempty"`
	Error  string          `json:"error,omitempty"`
}

// Run prints one object for each line, an empty one too, so that the two can be read side by side.
func (explainCommand) Run(settings config.Config) error {
	commands, err := reflex.New(settings.Assistant.Name)
	if err != nil {
		return err
	}
	for lines := bufio.NewReader(textfile.NewReader(os.Stdin)); ; {
		line, err := lines.ReadString('\n')
		if errors.Is(err, io.EOF) && line == "" {
			return nil
		} else if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		e := explanation{Intent: "other"}
		if utf8.RuneCountInString(line) > brain.MaxText {
			e.Error = fmt.Sprintf("the line is over the limit of %d characters", brain.MaxText)
		} else if command, ok := commands.Match(line); ok {
			if e.Intent = command.Intent; len(command.Calls) > 0 {
				e.Tool, e.Params, e.Then = command.Calls[0].Tool, command.Calls[0].Params, command.Calls[1:]
			}
		}
		if err := printJSON(e); err != nil {
			return err
		}
	}
}
