package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/installer/engines"
	"jarvis/installer/fetch"
)

// project is the checkout, with the environment that compiles against its engines.
type project struct {
	root    string
	env     []string
	engines engines.Engines
	suffix  string // of a program's name
}

func (p *project) path(parts ...string) string {
	return filepath.Join(append([]string{p.root}, parts...)...)
}

func (p *project) program() string { return p.path("bin", "jarvis"+p.suffix) }

// command runs in the checkout and prints to standard error, which leaves standard output to Jarvis.
func (p *project) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = p.root
	cmd.Env = append(os.Environ(), p.env...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	return cmd
}

func (p *project) output(ctx context.Context, program string, args ...string) (string, error) {
	cmd := p.command(ctx, program, args...)
	cmd.Stdout = nil
	out, err := cmd.Output()
	return string(out), err
}

// prepare installs the system packages and the engines, and sets the environment for the compiler.
func (p *project) prepare(ctx context.Context, extra ...systemPackage) error {
	choice := os.Getenv("JARVIS_ENGINES")
	dir := p.path("bin", "engines")
	needs := slices.Concat(buildPackages, extra)
	present, err := engines.Load(dir)
	if err != nil || (choice == string(engines.Debian) && present.Route != engines.Debian) {
		needs = append(needs, routePackages(choice)...)
	}
	if err := installMissing(ctx, needs); err != nil {
		return err
	}
	p.engines, err = engines.Ensure(ctx, dir, choice, fetch.Bars())
	if err != nil {
		return err
	}
	return p.forThisSystem(ctx)
}

// linkFolder holds an empty CPU back end: the bindings ask for one at link time, and the best variant is loaded at run time instead.
func (p *project) linkFolder(name string) (string, error) {
	links := p.path(".build", "link-"+name)
	if err := os.MkdirAll(links, 0o755); err != nil {
		return "", err
	}
	return links, os.WriteFile(filepath.Join(links, "libggml-cpu.a"), []byte("!<arch>\n"), 0o644)
}

func (p *project) compilerEnv(links string, flags ...string) []string {
	return []string{
		"CGO_ENABLED=1",
		"CGO_CFLAGS=-O2",
		"C_INCLUDE_PATH=" + p.engines.Headers,
		"CGO_LDFLAGS=" + quoted(append([]string{"-L" + links}, flags...)),
		"GOFLAGS=" + strings.TrimSpace(os.Getenv("GOFLAGS")+" -ldflags=-linkmode=external"),
	}
}

func (p *project) build(ctx context.Context, extra ...systemPackage) error {
	if err := p.prepare(ctx, extra...); err != nil {
		return err
	}
	if _, err := os.Stat(p.program()); err != nil {
		log.Print("building Jarvis; the first time takes a few minutes")
	}
	return p.compile(ctx, p.path("bin"))
}

// in runs a program in another folder.
func (p *project) in(ctx context.Context, dir, program string, args ...string) error {
	cmd := p.command(ctx, program, args...)
	cmd.Dir = dir
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s failed: %w", program, err)
	}
	return nil
}

// goTool installs a Go program, and returns its path.
func (p *project) goTool(ctx context.Context, source string) (string, error) {
	tools := p.path(".build", "tools")
	name, _, _ := strings.Cut(filepath.Base(source), "@")
	install := exec.CommandContext(ctx, "go", "install", source)
	install.Env = append(os.Environ(), "GOBIN="+tools, "CGO_ENABLED=0")
	install.Stderr = os.Stderr
	if err := install.Run(); err != nil {
		return "", fmt.Errorf("installing %s: %w", name, err)
	}
	return filepath.Join(tools, name+p.suffix), nil
}

// quoted joins flags so that the go command splits them as they were, whatever spaces the paths hold.
func quoted(flags []string) string { return `"` + strings.Join(flags, `" "`) + `"` }
