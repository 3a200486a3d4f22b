package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/installer/resources"
)

var exportedFunction = regexp.MustCompile(`(?:WHISPER|PARAKEET)_API[^;(]*?\b((?:whisper|parakeet)_\w+)\s*\(`)

// delayLoad makes delay-load libraries from the headers, so the program starts without the DLLs and loads them from its
// engines folder.
func (p *project) delayLoad(ctx context.Context, links string) error {
	libraries := map[string]string{"ggml": "ggml_backend_load_all_from_path\n", "ggml-base": ""}
	for _, name := range []string{"whisper", "parakeet"} {
		header, err := os.ReadFile(filepath.Join(p.engines.Headers, name+".h"))
		if err != nil {
			return err
		}
		for _, match := range exportedFunction.FindAllSubmatch(header, -1) {
			libraries[name] += string(match[1]) + "\n"
		}
	}
	for name, exports := range libraries {
		definition := "LIBRARY " + name + ".dll\nEXPORTS\n" + exports
		if err := os.WriteFile(filepath.Join(links, name+".def"), []byte(definition), 0o644); err != nil {
			return err
		}
		if err := p.in(ctx, links, mingw+"dlltool", "-d", name+".def", "-y", "lib"+name+".a"); err != nil {
			return err
		}
	}
	return nil
}

// forWindows returns the project with the environment that compiles for Windows, on either system.
func (p *project) forWindows(ctx context.Context) (*project, error) {
	links, err := p.linkFolder("windows")
	if err != nil {
		return nil, err
	}
	if err := p.delayLoad(ctx, links); err != nil {
		return nil, err
	}
	numbers := strings.ReplaceAll(resources.Version, ".", ",") + ",0"
	err = p.in(ctx, p.path("installer", "resources"), mingw+"windres",
		"-DVERSION="+resources.Version, "-DNUMBERS="+numbers, "-O", "coff", "jarvis.rc", "resources_windows_amd64.syso")
	if err != nil {
		return nil, err
	}
	w := *p
	w.suffix = ".exe"
	w.env = append(w.compilerEnv(links, "-static"), "GOOS=windows", "CC="+mingw+"gcc", "CXX="+mingw+"g++")
	return &w, nil
}

// compile writes the program into dir, and for Windows its starter too.
func (p *project) compile(ctx context.Context, dir string, flags ...string) error {
	build := func(name, source string, flags ...string) error {
		err := p.command(ctx, "go", "build", "-o", filepath.Join(dir, name+p.suffix), "-ldflags="+strings.Join(flags, " "), source).Run()
		if err != nil {
			return fmt.Errorf("building %s: %w", name, err)
		}
		return nil
	}
	err := build("jarvis", ".", slices.Concat(flags, []string{"-linkmode=external"})...)
	if err != nil || p.suffix == "" {
		return err
	}
	return build("jarvisw", "./installer/cmd/jarvisw", "-s", "-w", "-H=windowsgui")
}
