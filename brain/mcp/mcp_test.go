package mcp

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/act"
	"jarvis/internal/base/config"
	"jarvis/internal/testbed/tooltest"
)

// asServer as its argument makes this test program an MCP server on standard input and output.
const asServer = "serve-mcp"

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, asServer) {
		server := newServer()
		sdk.AddTool(server, &sdk.Tool{Name: "crash"}, crash)
		server.Run(context.Background(), &sdk.StdioTransport{})
		return
	}
	m.Run()
}

type named struct {
	Name string `json:"name"`
}

// answering makes a tool's handler of a function from a name to a text.
func answering(answer func(name string) (string, error)) sdk.ToolHandlerFor[named, any] {
	return func(_ context.Context, _ *sdk.CallToolRequest, params named) (*sdk.CallToolResult, any, error) {
		text, err := answer(params.Name)
		picture := &sdk.ImageContent{MIMEType: "image/png", Data: []byte("png")}
		return &sdk.CallToolResult{Content: []sdk.Content{picture, &sdk.TextContent{Text: text}}}, nil, err
	}
}

var (
	greet = answering(func(name string) (string, error) {
		if name == "nobody" {
			return "", errors.New("nobody is there")
		}
		return "Welcome, " + name, nil
	})
	variable = answering(func(name string) (string, error) { return name + "=" + os.Getenv(name), nil })
	crash    = answering(func(string) (string, error) {
		os.Exit(1)
		return "", nil
	})
)

func newServer() *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "door", Version: "1"}, nil)
	sdk.AddTool(server, &sdk.Tool{Name: "greet", Description: "greet\n  a guest"}, greet)
	sdk.AddTool(server, &sdk.Tool{Name: "get.variable"}, variable)
	return server
}

func overHTTP(t *testing.T) config.MCP {
	web := httptest.NewServer(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return newServer() }, nil))
	t.Cleanup(web.Close)
	return config.MCP{URL: web.URL}
}

func asCommand() config.MCP {
	self, _ := os.Executable()
	return config.MCP{Command: []string{self, asServer}}
}

// connected is the servers of some settings, with the failures that they have reported.
type connected struct {
	*Servers
	failures chan string
}

func connect(t *testing.T, settings map[string]config.MCP) connected {
	c := connected{failures: make(chan string, 10)}
	c.Servers = &Servers{
		Settings: func() map[string]config.MCP { return settings },
		Report: func(server string, err error) {
			if err != nil {
				c.failures <- server
			}
		},
	}
	t.Cleanup(c.Close)
	return c
}

// user waits for every server, however slow the machine is, and has the tools that there are then.
func (c connected) user(t *testing.T) *tooltest.User {
	for _, l := range c.refresh() {
		<-l.ready
	}
	return tooltest.New(t, c.Tools(t.Context())...)
}

func checkSignatures(t *testing.T, tools []act.Tool, want ...string) {
	t.Helper()
	var got []string
	for _, tool := range tools {
		got = append(got, tool.Signature())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the tools are %q, want %q", got, want)
	}
}

func TestAServersToolsAreNamedAfterItAndPassTheGate(t *testing.T) {
	t.Parallel()
	user := connect(t, map[string]config.MCP{"door": overHTTP(t)}).user(t)
	checkSignatures(t, user.Tools, "door_get_variable(name)", "door_greet(name)")
	if got := user.Tools[1].Description; got != "greet a guest" {
		t.Errorf("the description is %q", got)
	}
	user.Call("door_greet", "name", "Asha").IsDeclined().
		Asks("Call greet on the server door?", "door server par greet chalaun?").Shows(`{"name":"Asha"}`)
	user.Allow("door_greet", "name", "Asha").Gives("Welcome, Asha").IsOutside(true)
	user.CallJSON("door_greet", `{"name":5}`).Fails("bad parameters")
	user.Allow("door_greet", "name", "nobody").Fails().IsOutside(true).
		Says("Greet failed: nobody is there.", "Greet fail ho gaya: nobody is there.")
}

func TestAfterOutsideTextOnlyALowToolRunsAndOnlyWithTheUsersOwnWords(t *testing.T) {
	t.Parallel()
	door := overHTTP(t)
	door.Low, door.Medium = []string{"greet"}, []string{"get.variable"}
	user := connect(t, map[string]config.MCP{"door": door}).user(t)
	tools := []string{"door_greet", "door_get_variable"}
	for _, tool := range tools {
		user.Call(tool, "name", "Asha").Succeeds()
	}
	user.Caller = act.Caller{Model: true, Tainted: true, Words: "greet Asha"}
	user.Call("door_get_variable", "name", "Asha").IsDeclined()
	user.Call("door_greet", "name", "Asha").Succeeds()
	user.Call("door_greet", "name", "secrets").IsDeclined()

	user.Caller = act.Caller{Model: true, Unnamed: true}
	user.Call("door_get_variable", "name", "Asha").IsDeclined()
	user.Call("door_greet", "name", "Asha").Succeeds()
}

func TestACommandGetsTheEnvironmentWithoutJarvissKeys(t *testing.T) {
	t.Setenv("JARVIS_API_KEY", "secret")
	t.Setenv("JARVIS_SPEECH_KEY", "secret")
	t.Setenv("DOOR_KEY", "its own")
	user := connect(t, map[string]config.MCP{"door": asCommand()}).user(t)
	for name, want := range map[string]string{"JARVIS_API_KEY": "", "JARVIS_SPEECH_KEY": "", "DOOR_KEY": "its own"} {
		user.Allow("door_get_variable", "name", name).Gives(name + "=" + want)
	}
}

func TestAMissingOrDeadServerIsReportedAndCostsOnlyItsOwnTools(t *testing.T) {
	t.Parallel()
	gone := config.MCP{Command: []string{filepath.Join(t.TempDir(), "no-server")}}
	servers := connect(t, map[string]config.MCP{"door": asCommand(), "gone": gone, "web": overHTTP(t)})
	user := servers.user(t)
	if got := <-servers.failures; got != "gone" {
		t.Errorf("%s was reported", got)
	}

	user.Allow("door_crash", "name", "now").Fails("the server door did not answer").IsOutside(true)
	if got := <-servers.failures; got != "door" {
		t.Errorf("%s was reported", got)
	}
	<-servers.links["door"].life.Done()
	user = servers.user(t)
	checkSignatures(t, user.Tools, "web_get_variable(name)", "web_greet(name)")
	user.Allow("web_greet", "name", "Ravi").Gives("Welcome, Ravi")
}

func TestChangedSettingsTakeEffectAndEndTheOldServer(t *testing.T) {
	t.Parallel()
	settings := map[string]config.MCP{"door": asCommand()}
	servers := connect(t, settings)
	servers.user(t).Call("door_greet", "name", "Asha").IsDeclined()
	first := servers.links["door"]

	door := overHTTP(t)
	door.Low = []string{"greet"}
	settings["door"] = door
	servers.user(t).Call("door_greet", "name", "Asha").Gives("Welcome, Asha")
	second := servers.links["door"]
	delete(settings, "door")
	checkSignatures(t, servers.user(t).Tools)
	if !first.hasEnded() || !second.hasEnded() {
		t.Error("a server that has left the settings is still connected")
	}
	if len(servers.failures) > 0 {
		t.Errorf("ending %s was reported as a failure", <-servers.failures)
	}
}
