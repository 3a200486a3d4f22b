package main

import (
	"context"
	"errors"
	"os/exec"
	"slices"

	"jarvis/installer/engines"
	"jarvis/internal/desk"
)

func (p *project) onDesk(ctx context.Context, command []string) error {
	start, needs := desk.Start, deskPackages
	if err := p.build(ctx, needs...); err != nil {
		return err
	}
	d, err := start()
	if err != nil {
		return err
	}
	defer d.Close()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = d.Env
	return handOver(cmd)
}

// testSuite runs tests that need a Debian system of their own.
func (p *project) testSuite(ctx context.Context, suite string, args []string) error {
	if err := p.build(ctx, slices.Concat(deskPackages, testPackages, systemPackages)...); err != nil {
		return err
	}
	var err error
	switch suite {
	case "packages":
		err = errors.Join(desk.Bare.Ensure(ctx), p.pack(ctx))
	case "windows":
		err = p.prepareWine(ctx)
	}
	if err != nil {
		return err
	}
	p.env = append(p.env, "JARVIS_SUITE="+suite)
	pattern := map[string]string{"windows": "^TestWine", "packages": "^TestPackage", "wayland": "^TestWayland"}[suite]
	return p.goTest(ctx, slices.Concat([]string{"./internal/e2e", "-run", pattern}, args))
}

// prepareWine leaves the setup program, the test engines and every package's tests in .build/wine.
func (p *project) prepareWine(ctx context.Context) error {
	if err := errors.Join(installMissing(ctx, packagingPackages), desk.Wine.Ensure(ctx)); err != nil {
		return err
	}
	if _, err := engines.EnsureForWine(ctx, p.path(".build", "wine", "engines")); err != nil {
		return err
	}
	w, err := p.forWindows(ctx)
	if err != nil {
		return err
	}
	return errors.Join(p.packWindows(ctx, p.path(".build", "wine")), w.command(ctx, "go", "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", p.path(".build", "wine", "tests")+"/", "./...").Run())
}
