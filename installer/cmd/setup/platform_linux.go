package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"jarvis/installer/engines"
	"jarvis/internal/desk"
)

const programSuffix = ""

var lintTargets = [][]string{
	{"GOOS=linux"},
	{"GOOS=windows", "CC=x86_64-w64-mingw32-gcc", "CGO_LDFLAGS="},
}

// linkFlags links through a folder that holds whisper's libraries alone, since Debian's lie beside a newer C library.
func linkFlags(_ context.Context, e engines.Engines, links string) ([]string, error) {
	for _, name := range []string{"libwhisper.so", "libggml.so", "libggml-base.so"} {
		target, link := filepath.Join(e.Whisper, name), filepath.Join(links, name)
		if now, _ := os.Readlink(link); now == target {
			continue
		}
		if err := errors.Join(os.RemoveAll(link), os.Symlink(target, link)); err != nil {
			return nil, err
		}
	}
	// The hotkey library panics in init without a display; listen/hotkey answers its test instead.
	flags := []string{"-Wl,--allow-shlib-undefined", "-Wl,--disable-new-dtags", "-Wl,--wrap=displayTest", "-Xlinker", "-rpath=" + e.Whisper}
	if e.Loader != "" {
		flags = append(flags, "-Xlinker", "--dynamic-linker="+e.Loader)
	}
	return flags, nil
}

func onDesk(ctx context.Context, command []string) error {
	d, err := desk.Start()
	if err != nil {
		return err
	}
	defer d.Close()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = d.Env
	return handOver(cmd)
}
