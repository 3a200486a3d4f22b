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
	root string
	env  []string
}

func (p *project) path(parts ...string) string {
	return filepath.Join(append([]string{p.root}, parts...)...)
}

func (p *project) program() string { return p.path("bin", "jarvis"+programSuffix) }

// command runs in the checkout and prints to standard error, which leaves standard output to Jarvis.
func (p *project) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.root, append(os.Environ(), p.env...), os.Stderr, os.Stderr
	return cmd
}

// prepare installs the system packages and the engines, and sets the environment for the compiler.
func (p *project) prepare(ctx context.Context, extra ...systemPackage) error {
	choice := os.Getenv("JARVIS_ENGINES")
	dir := p.path("bin", "engines")
	needs := slices.Concat(buildPackages, extra)
	if e, err := engines.Load(dir); err != nil || (choice == string(engines.Debian) && e.Route != engines.Debian) {
		needs = append(needs, routePackages(choice)...)
	}
	if err := installMissing(ctx, needs); err != nil {
		return err
	}
	e, err := engines.Ensure(ctx, dir, choice, fetch.Bars())
	if err != nil {
		return err
	}
	links := p.path(".build", "link-"+string(e.Route))
	if err := os.MkdirAll(links, 0o755); err != nil {
		return err
	}
	// The bindings ask for a CPU back end at link time; the best variant is loaded at run time instead.
	if err := os.WriteFile(filepath.Join(links, "libggml-cpu.a"), []byte("!<arch>\n"), 0o644); err != nil {
		return err
	}
	flags, err := linkFlags(ctx, e, links)
	p.env = []string{
		"CGO_ENABLED=1",
		"CGO_CFLAGS=-O2",
		"C_INCLUDE_PATH=" + e.Headers,
		"CGO_LDFLAGS=" + quoted(append([]string{"-L" + links}, flags...)),
		"GOFLAGS=" + strings.TrimSpace(os.Getenv("GOFLAGS")+" -ldflags=-linkmode=external"),
	}
	return err
}

func (p *project) build(ctx context.Context, extra ...systemPackage) error {
	if err := p.prepare(ctx, extra...); err != nil {
		return err
	}
	if _, err := os.Stat(p.program()); err != nil {
		log.Print("building Jarvis; the first time takes a few minutes")
	}
	if err := p.command(ctx, "go", "build", "-o", p.program(), ".").Run(); err != nil {
		return fmt.Errorf("building Jarvis: %w", err)
	}
	return nil
}

// quoted joins flags so that the go command splits them as they were, whatever spaces the paths hold.
func quoted(flags []string) string { return `"` + strings.Join(flags, `" "`) + `"` }
