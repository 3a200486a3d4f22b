package builtin_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"jarvis/act"
)

var update = flag.Bool("update", false, "rewrite the generated page of the manual")

const introduction = `# Tools

Generated from the tools' own declarations by ` + "`go test ./internal/ability/builtin -update`. Run one with `jarvis do TOOL JSON`;" + `
` + "`jarvis tools --json` has each schema with its bounds. A parameter with `?`" + ` may be left out.
The risk is the least that a tool has: [Safety](safety.md) says what raises it, and
[Using Jarvis](using.md#working-the-computer) how the tools behave.

| Tool | Also | Risk | Does | Notes |
|-|-|-|-|-|
`

func notes(tool act.Tool) (notes []string) {
	if tool.Traits.Outside {
		notes = append(notes, "gives outside text")
	}
	if len(tool.Traits.Undo) > 0 {
		notes = append(notes, "can be undone")
	}
	if tool.UserOnly {
		notes = append(notes, "not for the model")
	}
	return notes
}

func TestTheToolReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	page := introduction
	for _, tool := range tools() {
		page += fmt.Sprintf("| `%s` | %s | %s | %s | %s |\n", strings.ReplaceAll(tool.Signature(), "|", `\|`),
			strings.Join(tool.Aliases, ", "), tool.Risk, tool.Description, strings.Join(notes(tool), "; "))
	}
	const path = "../../../docs/tools.md"
	if *update {
		os.WriteFile(path, []byte(page), 0o644)
	}
	got, _ := os.ReadFile(path)
	if strings.ReplaceAll(string(got), "\r\n", "\n") != page {
		t.Error("docs/tools.md is out of date; run go test ./internal/ability/builtin -update")
	}
}
