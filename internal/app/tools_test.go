package app

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated pages of the manual")

const toolsIntroduction = `# Tools

Generated from the registry by ` + "`./build.sh test ./internal/app -update`. Run one with `jarvis do TOOL JSON`; `jarvis tools --json`" + `
has each schema with its bounds. A parameter with ` + "`?`" + ` may be left out. The risk is the least that a tool has:
[Safety](safety.md) says what raises it, and [Using Jarvis](using.md#working-the-computer) how the tools behave.

| Tool | Also | Risk | Does |
|-|-|-|-|
`

func TestTheToolReferenceIsCurrent(t *testing.T) {
	page := toolsIntroduction
	for _, tool := range (toolkit{language: &language{}}).tools() {
		page += fmt.Sprintf("| `%s` | %s | %s | %s |\n", strings.ReplaceAll(tool.Signature(), "|", `\|`), strings.Join(tool.Aliases, ", "), tool.Risk, tool.Description)
	}
	checkGenerated(t, "../../docs/tools.md", page)
}

func TestEveryToolThatTheModelMayCallHasHints(t *testing.T) {
	hints, _ := os.ReadFile("../../brain/agent/hints.toml")
	for _, tool := range (toolkit{language: &language{}}).tools() {
		if strings.Contains(string(hints), "\n["+tool.Name+"]") == tool.UserOnly {
			t.Errorf("%s: only for the user is %v", tool.Name, tool.UserOnly)
		}
	}
}

func checkGenerated(t *testing.T, path, want string) {
	if *update {
		os.WriteFile(path, []byte(want), 0o644)
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is out of date; run ./build.sh test ./internal/app -update", path)
	}
}
