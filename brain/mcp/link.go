package mcp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/act"
	"jarvis/internal/base/child"
	"jarvis/internal/base/config"
)

const (
	// A turn waits this long for a server that is starting. After that it goes on without, and the server may still come.
	startWait   = 3 * time.Second
	connectTime = time.Minute
	retryAfter  = 30 * time.Second
)

// ownKey matches the environment variables that hold Jarvis's keys, which no server gets.
var ownKey = regexp.MustCompile(`(?i)^JARVIS_\w+_KEY=`)

// link is one attempt to use one server.
type link struct {
	name     string
	settings config.MCP
	began    time.Time
	life     context.Context
	end      func()

	ready chan struct{} // closed once the tools are known, or the attempt has failed
	tools []act.Tool
}

func newLink(name string, settings config.MCP) *link {
	life, end := context.WithCancel(context.Background())
	return &link{name: name, settings: settings, began: time.Now(), life: life, end: end, ready: make(chan struct{})}
}

func (l *link) hasEnded() bool { return l.life.Err() != nil }

// isStale reports whether it is time for a new attempt.
func (l *link) isStale(settings config.MCP) bool {
	changed := fmt.Sprint(l.settings) != fmt.Sprint(settings)
	return changed || (l.hasEnded() && time.Since(l.began) > retryAfter)
}

// await gives the server's tools, or none if it is slow to start or has ended.
func (l *link) await(ctx context.Context) []act.Tool {
	select {
	case <-l.ready:
	case <-time.After(time.Until(l.began.Add(startWait))):
	case <-ctx.Done():
	}
	select {
	case <-l.ready: // asked again, since the select above chooses at random among what has happened
		if !l.hasEnded() {
			return l.tools
		}
	default:
	}
	return nil
}

// serve connects, and stays until the link or the server ends.
func (l *link) serve(report func(server string, err error)) {
	defer l.end()
	session, err := l.connect()
	if err != nil {
		l.end()
	}
	report(l.name, err)
	close(l.ready)
	if err != nil {
		return
	}
	context.AfterFunc(l.life, func() { session.Close() })
	_ = session.Wait() // however it ended, it has ended
	if !l.hasEnded() {
		report(l.name, replies.Say("stopped").Err())
	}
}

func (l *link) connect() (*sdk.ClientSession, error) {
	transport, err := l.transport()
	if err != nil {
		return nil, err
	}
	limit := time.AfterFunc(connectTime, l.end)
	defer limit.Stop()
	client := sdk.NewClient(&sdk.Implementation{Name: "jarvis", Version: "1"}, nil)
	session, err := client.Connect(l.life, transport, nil)
	if err != nil {
		return nil, err
	}
	for declared, err := range session.Tools(l.life, nil) {
		if err != nil {
			return nil, errors.Join(err, session.Close())
		}
		r := remote{session: session, server: l.name, declared: declared}
		l.tools = append(l.tools, r.tool(l.settings))
	}
	return session, nil
}

// transport leads to the server's address, or else to its command, which runs as long as the link lives.
func (l *link) transport() (sdk.Transport, error) {
	if l.settings.URL != "" {
		return &sdk.StreamableClientTransport{Endpoint: l.settings.URL, MaxRetries: -1, DisableStandaloneSSE: true}, nil
	}
	cmd := exec.Command(l.settings.Command[0], l.settings.Command[1:]...)
	cmd.Env = slices.DeleteFunc(os.Environ(), ownKey.MatchString)
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	process, err := child.Start(cmd)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(l.life, process.Kill)
	return &sdk.IOTransport{Reader: out, Writer: in}, nil
}
