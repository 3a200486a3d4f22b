// Package fetch downloads large files: it resumes, verifies, and only then gives a file its name.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"jarvis/internal/base/lang"
)

// Progress reports how far a task has come. Total is 0 when it is not known.
type Progress func(task string, done, total int64)

// File is one thing to download.
type File struct {
	URL    string
	Path   string
	SHA256 string // empty: the hash that the server states is checked instead
	Size   int64  // 0 when not known
	Token  string // sent as a Bearer token, to URL's own host only
}

// RefusedError is a server's final answer: asking again will not help.
type RefusedError struct {
	URL    string
	Status int
	Code   string // the hub's own, such as GatedRepo; without one, it may have been a proxy's or a passing refusal
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.URL, e.Status, http.StatusText(e.Status))
}

// Client downloads files. The zero value is ready to use.
type Client struct {
	Progress Progress
	Stall    time.Duration // a connection silent for this long is made anew; 30 s by default
	Pause    time.Duration // the wait before another try; 1 s by default
}

// maxFailures counts the tries in a row that brought no new bytes.
const maxFailures = 3

var errStalled = replies.Say("stalled").Err()

// busyError is a 429, with the wait that the server asked for.
type busyError struct{ wait time.Duration }

func (e busyError) Error() string { return e.In(lang.English) }

// In implements lang.Phrase.
func (busyError) In(l *lang.Language) string { return replies.Say("busy").In(l) }

// IsPassing reports whether a download has failed in a way that may mend by itself, as when there is no network.
func IsPassing(err error) bool {
	_, isRequest := errors.AsType[*url.Error](err)
	_, isNetwork := errors.AsType[*net.OpError](err)
	_, isBusy := errors.AsType[busyError](err)
	_, isDown := errors.AsType[downError](err)
	return isRequest || isNetwork || isBusy || isDown || errors.Is(err, errStalled) || errors.Is(err, io.ErrUnexpectedEOF)
}

// downError is a server's own fault.
type downError struct{ error }

// Get downloads f unless a good copy is already at f.Path. What a killed run left behind is continued.
func (c Client) Get(ctx context.Context, f File) error {
	if f.SHA256 != "" && Verify(f.Path, f.SHA256) == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o755); err != nil {
		return err
	}
	partial, name := f.Path+".partial", filepath.Base(f.Path)
	var damage error
	for range 2 {
		stated, err := c.complete(ctx, f, partial)
		if err != nil {
			return replies.Say("failed").Text("file", name).Because(err).Err()
		}
		err = Verify(partial, cmp.Or(f.SHA256, stated))
		if err == nil {
			return os.Rename(partial, f.Path)
		}
		damage = errors.Join(err, os.Remove(partial))
	}
	return replies.Say("damaged_twice").Text("file", name).Because(damage).Err()
}

// complete fills the partial file, through stalls and dropped connections, and returns the hash that the server stated.
func (c Client) complete(ctx context.Context, f File, partial string) (string, error) {
	var furthest int64
	for failures := 0; ; {
		stated, err := c.try(ctx, f, partial)
		var refused *RefusedError
		var disk *os.PathError
		if err == nil || ctx.Err() != nil || errors.As(err, &refused) || errors.As(err, &disk) {
			return stated, err
		}
		if size := sizeOf(partial); size > furthest {
			furthest, failures = size, 0
		} else {
			failures++
		}
		if failures == maxFailures {
			return "", err
		}
		wait := cmp.Or(c.Pause, time.Second)
		if busy, is := errors.AsType[busyError](err); is {
			wait = max(wait, busy.wait)
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(wait):
		}
	}
}

func (c Client) try(ctx context.Context, f File, partial string) (string, error) {
	stall := cmp.Or(c.Stall, 30*time.Second)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stall, func() { cancel(errStalled) })
	defer watchdog.Stop()

	have := sizeOf(partial)
	resp, stated, err := request(ctx, f, have)
	if err != nil {
		return "", cmp.Or(context.Cause(ctx), err)
	}
	defer resp.Body.Close()

	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	switch code := resp.StatusCode; {
	case code == http.StatusPartialContent:
	case code == http.StatusOK:
		have, flags = 0, flags|os.O_TRUNC
	case code == http.StatusRequestedRangeNotSatisfiable:
		return stated, nil // every byte is here already; the hash decides
	case code == http.StatusTooManyRequests:
		return "", busyError{wait: askedWait(resp.Header)}
	case code >= 500:
		return "", downError{fmt.Errorf("%s answered %s", resp.Request.URL.Host, resp.Status)}
	default:
		return "", &RefusedError{URL: f.URL, Status: code, Code: resp.Header.Get("X-Error-Code")}
	}

	out, err := os.OpenFile(partial, flags, 0o644)
	if err != nil {
		return "", err
	}
	total := f.Size
	if resp.ContentLength >= 0 {
		total = have + resp.ContentLength
	}
	_, err = io.Copy(out, io.TeeReader(resp.Body, counter(func(n int) {
		watchdog.Reset(stall)
		have += int64(n)
		if c.Progress != nil {
			c.Progress("downloading "+filepath.Base(f.Path), have, total)
		}
	})))
	if err != nil {
		err = cmp.Or(context.Cause(ctx), err)
	}
	return stated, errors.Join(err, out.Close())
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

type counter func(n int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}
