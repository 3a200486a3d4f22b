package models

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"jarvis/installer/convert"
	"jarvis/installer/fetch"
)

// Need returns the path of a model, and gets it first if it is missing. A model that the hub has refused is not asked
// for again, nor converted from its makers' far larger files; only Get does that.
func (c Cache) Need(ctx context.Context, name string, kind Kind) (string, error) {
	m, err := c.Find(name)
	switch {
	case err != nil:
		return "", err
	case m.Kind != kind:
		return "", replies.Say("wrong_kind").Text("name", m.Name).Text("kind", string(m.Kind)).Text("needed", string(kind)).Err()
	case c.Installed(m):
		return c.Path(m), nil
	case c.Refusal(m) != "":
		return "", c.recallRefusal(m)
	}
	return c.Path(m), c.get(ctx, m)
}

// Get downloads a model and converts it, unless it is installed. If the hub refuses a ready-made file, it goes on to the
// model's Original.
func (c Cache) Get(ctx context.Context, m Model) error {
	source := c.route(m).Source
	err := c.GetAsOffered(ctx, m)
	if err != nil && c.route(m).Source != source {
		return c.GetAsOffered(ctx, m)
	}
	return err
}

// GetAsOffered is Get for a user who has agreed to the DownloadSize, and to no more.
func (c Cache) GetAsOffered(ctx context.Context, m Model) error {
	c.Downloads.Allow(m.Name)
	if needed, err := c.Find(m.Needs); err == nil {
		c.Downloads.Allow(needed.Name)
	}
	return c.get(ctx, c.route(m))
}

// route is the model as it can be had: its Original, once the hub has refused the ready-made file.
func (c Cache) route(m Model) Model {
	if c.Refusal(m) != "" {
		m, _ = m.Original()
	}
	return m
}

// DownloadSize is the number of bytes that getting a model takes now, with those of the model that it needs.
func (c Cache) DownloadSize(m Model) int64 {
	m = c.route(m)
	if needed, err := c.Find(m.Needs); err == nil && !c.Installed(needed) {
		return m.DownloadSize() + needed.DownloadSize()
	}
	return m.DownloadSize()
}

func (c Cache) get(ctx context.Context, m Model) error {
	if m.Needs != "" {
		if _, err := c.Need(ctx, m.Needs, Engine); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(c.folder(m), 0o755); err != nil {
		return err
	}
	lock := flock.New(c.folder(m) + ".lock")
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if c.Installed(m) {
		return nil
	}
	if len(m.downloads) == 0 {
		return replies.Say("file_gone").Text("name", m.Name).Text("path", c.Path(m)).Err()
	}
	return c.Downloads.Track(ctx, m.Name, m.DownloadSize(), func(ctx context.Context, tracked fetch.Progress) error {
		return c.fetch(ctx, m, func(task string, done, total int64) {
			tracked(task, done, total)
			c.progress(m)(task, done, total)
		})
	})
}

func (c Cache) fetch(ctx context.Context, m Model, progress fetch.Progress) error {
	staging := c.staging(m)
	for _, d := range m.downloads {
		if err := d.fetch(ctx, m, staging, progress); err != nil {
			return c.explain(m, err)
		}
	}
	if err := c.putInPlace(ctx, m, staging, progress); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(staging), c.forgetRefusal(m))
}

func (c Cache) putInPlace(ctx context.Context, m Model, staging string, progress fetch.Progress) error {
	if m.quant != convert.F32 {
		return c.convert(ctx, m, staging, m.quant, progress)
	}
	// The main file moves last, since its presence means that the model is installed.
	for _, d := range slices.Backward(m.downloads) {
		name := path.Base(d.path)
		if err := os.Rename(filepath.Join(staging, name), filepath.Join(c.folder(m), name)); err != nil {
			return err
		}
	}
	return nil
}

// fetch gets one file at its pinned commit. A mirror may serve only main; the hash pins the file all the same.
func (d download) fetch(ctx context.Context, m Model, dir string, progress fetch.Progress) error {
	hub := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	at := func(revision string) error {
		return fetch.Client{Progress: progress}.Get(ctx, fetch.File{
			URL:    fmt.Sprintf("%s/%s/resolve/%s/%s", hub, m.Source, revision, d.path),
			Path:   filepath.Join(dir, path.Base(d.path)),
			SHA256: d.sha256, Size: d.size, Token: os.Getenv("HF_TOKEN"),
		})
	}
	err := at(m.revision)
	refused, isRefusal := errors.AsType[*fetch.RefusedError](err)
	if isRefusal && refused.Status == http.StatusNotFound && m.revision != "main" {
		return at("main")
	}
	return err
}

// explain words a failed download, and remembers it if it was a refusal.
func (c Cache) explain(m Model, err error) error {
	if refused, is := errors.AsType[*fetch.RefusedError](err); is {
		return c.rememberRefusal(m, refused)
	}
	return replies.Say("not_got").Text("name", m.Name).Because(err).Err()
}

func (c Cache) convert(ctx context.Context, m Model, from string, quant convert.Quant, progress fetch.Progress) error {
	return convert.Run(ctx, convert.Job{Dir: from, Out: c.Path(m), Quant: quant, Progress: func(done, total int64) {
		progress(converting, done, total)
	}})
}

func (c Cache) progress(m Model) fetch.Progress {
	return func(task string, done, total int64) {
		if c.Progress != nil {
			c.Progress(m.Name+": "+task, done, total)
		}
	}
}
