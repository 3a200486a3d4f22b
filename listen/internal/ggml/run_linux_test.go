package ggml

import (
	"context"
	"errors"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// priority is the kernel's own measure: 1 for the nicest thread.
func priority() int {
	p, _ := unix.Getpriority(unix.PRIO_PROCESS, unix.Gettid())
	return p
}

func TestOnlyModestOrUnwantedWorkGivesWay(t *testing.T) {
	usual := priority()
	for range 20 { // no thread that has given way is used again
		for modest, want := range map[bool]int{false: usual, true: 1} {
			got := 0
			Run(t.Context(), modest, func() error { got = priority(); return nil })
			if got != want {
				t.Fatalf("with modest %v, the priority is %d", modest, got)
			}
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	gaveWay := make(chan struct{})
	err := Run(ctx, false, func() error {
		for cancel(); priority() != 1; {
			time.Sleep(time.Millisecond)
		}
		close(gaveWay)
		<-t.Context().Done()
		return nil
	})
	<-gaveWay
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
