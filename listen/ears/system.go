package ears

import (
	"context"
	"log/slog"
	"os"
	"os/exec"
	"strconv"
	"sync"

	"jarvis/internal/base/child"
	"jarvis/internal/os/mixer"
	"jarvis/internal/os/sound"
)

// system is the computer's sound, beyond the open microphone.
type system interface {
	microphones() ([]sound.Info, error)
	// isBusy reports whether the user is in a call, or does not want to be disturbed.
	isBusy(ctx context.Context) bool
	lowerOthers() (restore func())
}

type thisSystem struct{ program string }

func (thisSystem) microphones() ([]sound.Info, error) { return sound.List(sound.Microphone) }

func (thisSystem) isBusy(ctx context.Context) bool { return mixer.Busy(ctx, os.Getpid()) != mixer.Free }

// lowerOthers starts the process that lowers them until its input closes, which a crash of Jarvis does too.
func (s thisSystem) lowerOthers() (restore func()) {
	cmd := exec.Command(s.program, "lower", strconv.Itoa(os.Getpid()))
	hold, err := cmd.StdinPipe()
	if err != nil {
		return func() {}
	}
	go func() {
		if err := child.Launch(context.Background(), cmd); err != nil {
			slog.Warn("other programs were not lowered", "error", err)
		}
	}()
	return sync.OnceFunc(func() { hold.Close() })
}

// restoreOthers undoes a lowering whose process was killed.
func restoreOthers(journal string) {
	if _, err := os.Stat(journal); err != nil {
		return
	}
	if err := mixer.Restore(journal); err != nil {
		slog.Warn("other programs' sound may still be low", "error", err)
	}
}
