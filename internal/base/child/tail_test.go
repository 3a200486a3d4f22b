package child

import (
	"fmt"
	"testing"
)

func TestATailKeepsOnlyTheNewestLines(t *testing.T) {
	t.Parallel()
	var tail Tail
	for line := range tailSize {
		fmt.Fprintln(&tail, line)
	}
	if got, want := tail.LastLines(2), fmt.Sprint(tailSize-2, "\n", tailSize-1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if size := len(tail.LastLines(tailSize)); size > tailSize {
		t.Errorf("it holds %d bytes", size)
	}
}
