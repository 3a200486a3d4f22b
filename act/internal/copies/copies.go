// Package copies keeps the last good copy of a feed, a subscription or a table of rates, for when its source is down.
package copies

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

const longestWait = 8 * time.Second

// Source is an address from the settings. It may be a secret, so no message holds more of it than its host.
type Source struct {
	Dir, Address string
	Fresh        time.Duration // how long a copy stands for it
	Megabytes    int
	Check        func(data []byte) error // keeps a login page from taking the place of a good copy
}

// Host names it.
func (s Source) Host() string {
	address, err := url.Parse(s.Address)
	if err != nil {
		return "?"
	}
	return address.Hostname()
}

// Path is where its copy lies.
func (s Source) Path() string {
	return filepath.Join(s.Dir, fmt.Sprintf("%.12x", sha256.Sum256([]byte(s.Address))))
}

// Update fetches it if its copy is old. If that fails and there is a copy, the caveat says how old that is.
func (s Source) Update(ctx context.Context) (caveat lang.Phrase, err error) {
	info, missing := os.Stat(s.Path())
	if missing == nil && time.Since(info.ModTime()).Abs() < s.Fresh {
		return nil, nil
	}
	data, err := s.fetch(ctx)
	if err == nil {
		err = s.Check(data)
	}
	switch {
	case err == nil:
		draft := s.Path() + ".part"
		return nil, errors.Join(os.MkdirAll(s.Dir, 0o700), os.WriteFile(draft, data, 0o600), os.Rename(draft, s.Path()))
	case missing != nil || ctx.Err() != nil:
		return nil, replies.Say("down").Text("host", s.Host()).Because(err).Err()
	}
	age := time.Since(info.ModTime())
	unit := time.Minute
	if age > 2*time.Hour {
		unit = time.Hour
	}
	return replies.Say("old").Text("host", s.Host()).With("age", lang.Length(max(unit, age.Round(unit)))), nil
}

// Read is Update, and gives the copy.
func (s Source) Read(ctx context.Context) (data []byte, caveat lang.Phrase, err error) {
	if caveat, err = s.Update(ctx); err == nil {
		data, err = os.ReadFile(s.Path())
	}
	return data, caveat, err
}

func (s Source) fetch(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.Address, nil)
	if err != nil {
		return nil, withoutAddress(err)
	}
	request.Header.Set("User-Agent", "Mozilla/5.0 (compatible; Jarvis voice assistant)")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, withoutAddress(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, replies.Say("status").Int("status", response.StatusCode).Err()
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(s.Megabytes)<<20+1))
	if len(data) > s.Megabytes<<20 {
		return nil, replies.Say("too_large").Int("megabytes", s.Megabytes).Err()
	}
	return data, withoutAddress(err)
}

func withoutAddress(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return replies.Say("slow").Int("seconds", int(longestWait.Seconds())).Err()
	}
	if failure, hasAddress := errors.AsType[*url.Error](err); hasAddress {
		return failure.Err
	}
	return err
}
