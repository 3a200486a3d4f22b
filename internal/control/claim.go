package control

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"

	"jarvis/internal/base/home"
	"jarvis/internal/base/service"
)

const (
	// How long another copy may take to start or to end, and how often that is checked.
	claimPatience, claimPoll = time.Minute, 30 * time.Millisecond
	quitPatience             = 15 * time.Second
)

var errLocked = errors.New("another copy of Jarvis holds this home and does not answer")

// claim returns a connection to the copy that serves the home, or else holds the home until release. It waits for a
// copy that is just starting or ending, and for one that accept turns down.
func claim(ctx context.Context, h home.Home, accept func(*Client) bool) (client *Client, release func(), err error) {
	deadline := time.Now().Add(claimPatience)
	for {
		if client, err := Dial(h); err == nil {
			if accept(client) {
				return client, nil, nil
			}
			client.Close()
		}
		// The system drops the lock when the process ends, however it ends, so there is never a stale one.
		lock := flock.New(h.Lock())
		locked, err := lock.TryLock()
		switch {
		case err != nil:
			return nil, nil, err
		case locked:
			return nil, func() { lock.Close() }, nil
		case time.Now().After(deadline):
			return nil, nil, errLocked
		}
		select {
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		case <-time.After(claimPoll):
		}
	}
}

// ClaimOrShow holds the home for a tray program until release. If one runs already, that one shows itself, and release is nil.
func ClaimOrShow(ctx context.Context, h home.Home) (release func(), err error) {
	client, release, err := claim(ctx, h, func(client *Client) bool { return client.Resident })
	if client == nil {
		return release, err
	}
	defer client.Close()
	text, err := client.Do(Show)
	fmt.Fprintln(os.Stderr, text)
	return nil, err
}

// Connect returns a connection to the running copy. If there is none, it serves what open gives, until release.
func Connect(ctx context.Context, h home.Home, open func() (host Host, end func(), err error)) (_ *Client, release func(), err error) {
	client, unlock, err := claim(ctx, h, func(*Client) bool { return true })
	if err != nil {
		return nil, nil, err
	}
	held := &service.Group{}
	if client == nil {
		held.OnClose(unlock)
		client, err = hostOwn(h, open, held)
	}
	if err != nil {
		held.Close()
		return nil, nil, err
	}
	held.OnClose(func() { client.Close() })
	return client, held.Close, nil
}

func hostOwn(h home.Home, open func() (Host, func(), error), held *service.Group) (*Client, error) {
	host, end, err := open()
	if err != nil {
		return nil, err
	}
	held.OnClose(end)
	server, err := Serve(h, host)
	if err != nil {
		return nil, err
	}
	held.OnClose(server.Close) // other commands that came meanwhile are served to their end
	return Dial(h)
}

// AwaitEnd returns once a copy that was told to quit has let go of its home.
func AwaitEnd(ctx context.Context, h home.Home) error {
	ctx, cancel := context.WithTimeout(ctx, quitPatience)
	defer cancel()
	lock := flock.New(h.Lock())
	if _, err := lock.TryLockContext(ctx, claimPoll); err != nil {
		return fmt.Errorf("the running Jarvis has not ended yet: %w", err)
	}
	return lock.Close()
}
