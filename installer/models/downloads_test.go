package models

import (
	"context"
	"errors"
	"io"
	"slices"
	"testing"

	"jarvis/installer/fetch"
	"jarvis/internal/base/event"
)

func TestADownloadAddsUpItsFilesAndStaysCancelledUntilItIsAllowed(t *testing.T) {
	t.Parallel()
	d, runs := &Downloads{Show: func(event.Downloads) {}}, 0
	get := func(ctx context.Context, progress fetch.Progress) error {
		runs++
		progress("a", 10, 10)
		progress("b", 5, 90)
		if runs == 1 {
			d.Cancel("m")
		}
		return ctx.Err()
	}
	for range 2 {
		err := d.Track(t.Context(), "m", 100, get)
		want := []event.Download{{Name: "m", State: event.DownloadCancelled, Done: 15, Total: 100}}
		if !errors.Is(err, context.Canceled) || runs != 1 || !slices.Equal(d.List(), want) {
			t.Fatalf("%d runs, %+v, %v", runs, d.List(), err)
		}
	}
	d.Allow("m")
	if err := d.Track(t.Context(), "m", 100, get); err != nil || len(d.List()) != 0 {
		t.Errorf("%+v, %v", d.List(), err)
	}
}

func TestOnlyAFailureThatMayPassIsRetried(t *testing.T) {
	t.Parallel()
	for cause, want := range map[error]bool{io.ErrUnexpectedEOF: true, &fetch.RefusedError{Status: 403}: false} {
		d := &Downloads{Show: func(event.Downloads) {}}
		d.Track(t.Context(), "m", 0, func(context.Context, fetch.Progress) error { return cause })
		if d.IsRetried("m") != want || d.List()[0].Error == "" {
			t.Errorf("%v: %+v", cause, d.List())
		}
	}
}
