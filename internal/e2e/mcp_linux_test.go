package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

// serveMCP as its argument makes this test program an MCP server on standard input and output.
const serveMCP = "serve-mcp"

type guest struct {
	Name string `json:"name"`
}

func mcpServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "door", Version: "1"}, nil)
	greet := &mcp.Tool{Name: "greet", Description: "greet a guest"}
	mcp.AddTool(server, greet, func(_ context.Context, _ *mcp.CallToolRequest, g guest) (*mcp.CallToolResult, any, error) {
		text := "Welcome, " + g.Name + os.Getenv("JARVIS_API_KEY") + os.Getenv("JARVIS_SPEECH_KEY")
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	})
	return server
}

func TestMCPServersReachTheModelAndEndWithJarvis(t *testing.T) {
	t.Parallel()
	self, _ := os.Executable()
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return mcpServer() }, nil))
	t.Cleanup(web.Close)
	model := scripted.New(t, scripted.Calls("web_greet", params("name", "Asha")), scripted.Calls("web_greet", params("name", "secrets")))
	j := newJarvis(t, muted+usingModel(model)+fmt.Sprintf(`
		[mcp.door]
		command = [%q, %q]
		[mcp.web]
		url = %q
		low = ["greet"]
		[mcp.slow]
		command = ["sleep", "8765"]
		[mcp.gone]
		command = ["/no/such/server"]`, self, serveMCP, web.URL))
	j.env = append(j.env, "JARVIS_API_KEY=secret", "JARVIS_SPEECH_KEY=secret")
	j.start()

	if got := j.do(event.OK, "--yes", "door_greet", params("name", "Asha")); got != "Welcome, Asha" { // and no key of Jarvis's
		t.Errorf("got %q", got)
	}
	contains(t, j.stderr.LastLines(9), "MCP server gone cannot be used")
	got := j.statuses("greet my guest")
	if got != "web_greet ok, web_greet denied" || !strings.Contains(model.Requests()[0], "door_greet(name) greet a guest") {
		t.Errorf("got %s", got)
	}
	j.must("quit")
	eventually(t, "the slow server to end with Jarvis", func() bool { return !running("sleep 8765") })
}
