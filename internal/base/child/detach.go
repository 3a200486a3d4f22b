package child

import (
	"context"
	"os/exec"
	"time"
)

// Launch starts a program for the user, which lives on when Jarvis ends. It waits a moment, to report a program that
// fails at once.
func Launch(ctx context.Context, cmd *exec.Cmd) error {
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	case <-time.After(60 * time.Millisecond):
		return nil
	}
}
