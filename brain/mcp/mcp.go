// Package mcp adds the tools of Model Context Protocol servers, behind the gate.
package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/act"
	"jarvis/internal/base/child"
	"jarvis/internal/base/config"
)

const (
	// A turn waits this long for a server that is starting. After that it goes on without, and the server may still come.
	startWait   = 3 * time.Second
	connectTime = time.Minute
	callTime    = time.Minute
	retryAfter  = 30 * time.Second
)

// Servers connects to the servers in the settings when their tools are first wanted.
type Servers struct {
	Settings func() map[string]config.MCP
	Report   func(server string, err error) // told when a server fails, and with nil when it works

	mu    sync.Mutex
	links map[string]*link
}

// link is one attempt to use one server.
type link struct {
	settings string
	began    time.Time
	end      func()
	life     context.Context
	ready    chan struct{}
	tools    []act.Tool
}

// Tools returns the tools of the servers that work.
func (s *Servers) Tools(ctx context.Context) (tools []act.Tool) {
	for _, l := range s.refresh() {
		select {
		case <-l.ready:
		case <-time.After(time.Until(l.began.Add(startWait))):
		case <-ctx.Done():
		}
		select {
		case <-l.ready:
			if l.life.Err() == nil {
				tools = append(tools, l.tools...)
			}
		default:
		}
	}
	return tools
}

func (s *Servers) refresh() (current []*link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	settings, links := s.Settings(), map[string]*link{}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		l := s.links[name]
		if l == nil || l.settings != fmt.Sprint(settings[name]) || (l.life.Err() != nil && time.Since(l.began) > retryAfter) {
			l = &link{settings: fmt.Sprint(settings[name]), began: time.Now(), ready: make(chan struct{})}
			l.life, l.end = context.WithCancel(context.Background())
			go s.serve(l, name, settings[name])
		}
		links[name], current = l, append(current, l)
	}
	for name, old := range s.links {
		if links[name] != old {
			old.end()
		}
	}
	s.links = links
	return current
}

// Close ends every connection, and the servers that were started.
func (s *Servers) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.links {
		l.end()
	}
}

func (s *Servers) serve(l *link, name string, settings config.MCP) {
	defer l.end()
	session, err := l.connect(name, settings)
	if err != nil {
		l.end()
	}
	if s.Report(name, err); err != nil {
		close(l.ready)
		return
	}
	close(l.ready)
	context.AfterFunc(l.life, func() { session.Close() })
	if _ = session.Wait(); l.life.Err() == nil { // however it ended, it has ended
		s.Report(name, errors.New("it has stopped"))
	}
}

var ownKey = regexp.MustCompile(`(?i)^JARVIS_\w+_KEY=`)

func (l *link) connect(name string, settings config.MCP) (*sdk.ClientSession, error) {
	var transport sdk.Transport = &sdk.StreamableClientTransport{Endpoint: settings.URL, MaxRetries: -1, DisableStandaloneSSE: true}
	if settings.URL == "" {
		cmd := exec.Command(settings.Command[0], settings.Command[1:]...)
		cmd.Env = slices.DeleteFunc(os.Environ(), ownKey.MatchString)
		in, badIn := cmd.StdinPipe()
		out, badOut := cmd.StdoutPipe()
		if err := errors.Join(badIn, badOut); err != nil {
			return nil, err
		}
		process, err := child.Start(cmd)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(l.life, process.Kill)
		transport = &sdk.IOTransport{Reader: out, Writer: in}
	}
	defer time.AfterFunc(connectTime, l.end).Stop()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "jarvis", Version: "1"}, nil).Connect(l.life, transport, nil)
	if err != nil {
		return nil, err
	}
	for remote, err := range session.Tools(l.life, nil) {
		if err != nil {
			return nil, errors.Join(err, session.Close())
		}
		l.tools = append(l.tools, adapt(session, name, settings, remote))
	}
	return session, nil
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]`)

func adapt(session *sdk.ClientSession, server string, settings config.MCP, remote *sdk.Tool) act.Tool {
	tool := act.Tool{
		Name: notInName.ReplaceAllString(server+"_"+remote.Name, "_"), Risk: act.High,
		Description: act.Shorten(strings.Join(strings.Fields(remote.Description), " "), 150), Parameters: &jsonschema.Schema{},
	}
	if data, err := json.Marshal(remote.InputSchema); err != nil || json.Unmarshal(data, tool.Parameters) != nil {
		tool.Parameters = &jsonschema.Schema{Type: "object"} // the server still checks its own
	}
	tool.Parameters.PropertyOrder = slices.Sorted(maps.Keys(tool.Parameters.Properties))
	if slices.Contains(settings.Low, remote.Name) {
		tool.Risk = act.Low
	} else if slices.Contains(settings.Medium, remote.Name) {
		tool.Risk = act.Medium
	}
	return tool.With(func(_ context.Context, caller *act.Caller, params json.RawMessage) (act.Plan, error) {
		// Even a harmless tool takes its arguments out of Jarvis, so with outside text about it is at least medium.
		return act.Plan{Risk: act.Medium, Summary: fmt.Sprintf("Call %s on the server %s?", remote.Name, server), Detail: string(params), Run: func(ctx context.Context) (act.Result, error) {
			ctx, cancel := context.WithTimeout(ctx, callTime)
			defer cancel()
			result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: remote.Name, Arguments: params})
			if err != nil {
				return act.Result{Outside: true}, fmt.Errorf("the server %s did not answer: %w", server, err)
			}
			var parts []string
			for _, content := range result.Content {
				if text, ok := content.(*sdk.TextContent); ok {
					parts = append(parts, text.Text)
				}
			}
			text := act.Shorten(strings.Join(parts, "\n"), 1<<20)
			if result.IsError {
				err = fmt.Errorf("%s failed: %s", remote.Name, text)
			}
			return act.Result{Text: text, Say: act.Aloud(text), Outside: true}, err
		}}, nil
	})
}
