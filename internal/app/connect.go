package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"jarvis/act"
	"jarvis/internal/base/home"
	"jarvis/internal/control"
)

// errLocked means that another process has the home.
var errLocked = errors.New("another copy of Jarvis holds this home and does not answer")

// claim returns a connection to the copy that serves the home, or else a core that holds it. It waits for a copy that
// is just starting or ending, and for one that accept turns down.
func claim(ctx context.Context, h home.Home, accept func(*control.Client) bool) (*control.Client, *core, error) {
	for deadline := time.Now().Add(time.Minute); ; {
		if client, err := control.Dial(h); err == nil {
			if accept(client) {
				return client, nil, nil
			}
			client.Close()
		}
		c, err := openCore(ctx, h)
		if !errors.Is(err, errLocked) || time.Now().After(deadline) {
			return nil, c, err
		}
		if err := act.Sleep(ctx, 30*time.Millisecond); err != nil {
			return nil, nil, err
		}
	}
}

// Connect returns a connection to the running copy. If there is none, this process hosts the core until release.
func Connect(ctx context.Context, h home.Home) (client *control.Client, release func(), err error) {
	client, c, err := claim(ctx, h, func(*control.Client) bool { return true })
	if err != nil {
		return nil, nil, err
	}
	if client != nil {
		return client, func() { client.Close() }, nil
	}
	c.background(c.brain.Run)
	server, err := control.Serve(h, control.Host{Brain: c.brain, Handle: func(verb control.Verb) (string, error) {
		if verb == control.Reload {
			return "", c.reload()
		}
		return "", fmt.Errorf("%w in the tray; start it with `jarvis`", control.ErrNotRunning)
	}})
	if err == nil {
		c.onClose(server.Close) // other commands that came meanwhile are served to their end
		client, err = control.Dial(h)
	}
	if err != nil {
		c.close()
		return nil, nil, err
	}
	return client, func() {
		client.Close()
		c.close()
	}, nil
}
