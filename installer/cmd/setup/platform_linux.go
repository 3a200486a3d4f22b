package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// mingw begins the names of the tools that build for Windows.
const mingw = "x86_64-w64-mingw32-"

var lintTargets = [][]string{
	{"GOOS=linux"},
	{"GOOS=windows", "CC=" + mingw + "gcc", "CGO_LDFLAGS="},
}

// forThisSystem links through a folder that holds whisper.cpp's libraries alone, since Debian's lie beside a newer C library.
func (p *project) forThisSystem(context.Context) error {
	e := p.engines
	links, err := p.linkFolder(string(e.Route))
	if err != nil {
		return err
	}
	for _, name := range []string{"libwhisper.so", "libparakeet.so", "libggml.so", "libggml-base.so"} {
		target, link := filepath.Join(e.Whisper, name), filepath.Join(links, name)
		if now, _ := os.Readlink(link); now == target {
			continue
		}
		if err := errors.Join(os.RemoveAll(link), os.Symlink(target, link)); err != nil {
			return err
		}
	}
	// The hotkey library panics in init without a display; listen/hotkey answers its test instead.
	flags := []string{"-Wl,--allow-shlib-undefined", "-Wl,--disable-new-dtags", "-Wl,--wrap=displayTest", "-Xlinker"}
	if e.Loader != "" {
		flags = append(flags, "-rpath="+e.Whisper, "-Xlinker", "--dynamic-linker="+e.Loader)
	} else { // a package finds its own engines first; the tests find the checkout's
		flags = append(flags, "-rpath=$ORIGIN/engines"+strings.TrimPrefix(e.Whisper, e.Dir)+":"+e.Whisper)
	}
	p.env = p.compilerEnv(links, flags...)
	return nil
}
