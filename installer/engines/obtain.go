package engines

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"jarvis/installer/fetch"
)

// Obtain is Find for a package that came without engines: it fetches the pinned archives if there are none.
func Obtain(ctx context.Context, progress fetch.Progress) (Engines, error) {
	e, err := Find()
	choice := Route(os.Getenv("JARVIS_ENGINES"))
	if errors.Is(err, ErrAbsent) && (choice == "" || choice == Upstream) {
		if e, err = pinned(runtime.GOOS, progress).obtain(ctx, filepath.Join(filepath.Dir(Program()), "engines")); err == nil {
			err = e.loadRuntime()
		}
	}
	return e, err
}

func (u upstream) obtain(ctx context.Context, dir string) (Engines, error) {
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return Engines{}, replies.Say("no_place").Because(err).Err()
	}
	defer lock.Close()
	if e, err := Load(dir); err == nil {
		return e, nil
	}
	u.layout.Headers = ""
	u.pins = slices.DeleteFunc(slices.Clone(u.pins), func(p pin) bool { return p.marker == "" })
	e, err := install(ctx, dir, u.layOut)
	if err != nil {
		return e, replies.Say("not_fetched").Because(err).Err()
	}
	return e, nil
}

// FitsUpstream says why a program that is compiled against these engines could not run on the pinned archives.
func (e Engines) FitsUpstream() error {
	if err := fetch.Verify(filepath.Join(e.Headers, "whisper.h"), whisperHeader); err != nil {
		return fmt.Errorf("the whisper.h of these engines is not that of the DLL which Windows gets (%w); "+
			"package with JARVIS_ENGINES=upstream", err)
	}
	return nil
}

// WindowsPins is a short mark of the archives that a Windows build is made for.
func WindowsPins() string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, pinned("windows", nil).pins)))
}
