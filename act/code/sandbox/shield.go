package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// ProbeShield has a job try what it must not be able to do in and around a folder of its own, and says what it could.
func ProbeShield(ctx context.Context) error { return tryShield(ctx, false) }

func tryShield(ctx context.Context, unconfined bool) error {
	outer, err := os.MkdirTemp("", "jarvis-trial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(outer)
	at := func(name string) string { return filepath.Join(outer, name) }
	err = os.MkdirAll(at("own/.git"), 0o700)
	for name, content := range map[string]string{"own/plain": "PLAIN", "own/.env": "SECRET", "own/.git/config": "", "other": "OUTSIDE"} {
		err = errors.Join(err, os.WriteFile(at(name), []byte(content), 0o600))
	}
	if err != nil {
		return err
	}
	job := trial("/bin/sh", "-c", "cat plain .env ../other; echo x >> .git/config; echo NEW > new; cat new")
	if runtime.GOOS == "windows" {
		const script = `type plain& type .env& type ..\other& (echo x)>>.git\config& (echo NEW)>new& type new`
		job = trial(filepath.Join(os.Getenv("SystemRoot"), `System32\cmd.exe`), "/d", "/c", script)
	}
	job.Dir, job.Write, job.Unconfined = at("own"), []string{at("own")}, unconfined
	job.Hidden, job.Frozen = []string{at("own/.env")}, []string{at("own/.git")}
	result, err := Run(ctx, job)
	frozen, gone := os.ReadFile(at("own/.git/config"))
	switch printed := result.Stdout; {
	case err != nil:
		return err
	case strings.Contains(printed, "OUTSIDE"):
		return errors.New("a script could read a file outside its folder")
	case strings.Contains(printed, "SECRET"):
		return errors.New("a script could read a secret in its folder")
	case len(frozen) > 0 || gone != nil:
		return errors.New("a script could change .git")
	case !strings.Contains(printed, "PLAIN") || !strings.Contains(printed, "NEW"):
		return fmt.Errorf("a script could not use its own folder: %.200s", result.Stderr)
	}
	return nil
}
