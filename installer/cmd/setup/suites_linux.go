package main

import (
	"context"
	"errors"
	"os/exec"
	"slices"

	"jarvis/installer/engines"
	"jarvis/internal/testbed/desk"
)

var waylandDesks = map[string]struct {
	system desk.System
	start  func() (*desk.Desk, error)
}{
	"--wayland": {system: desk.Gnome, start: desk.StartWayland},
	"--plasma":  {system: desk.Plasma, start: desk.StartPlasma},
}

func (p *project) onDesk(ctx context.Context, command []string) error {
	if err := p.build(ctx, deskPackages...); err != nil {
		return err
	}
	start := desk.Start
	if wayland, is := waylandDesks[command[0]]; is && len(command) > 1 {
		if err := ensure(ctx, wayland.system); err != nil {
			return err
		}
		start, command = wayland.start, command[1:]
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

// testSuite runs tests that take long, or need a Debian system of their own.
func (p *project) testSuite(ctx context.Context, suite string, args []string) error {
	if err := p.build(ctx, slices.Concat(deskPackages, testPackages)...); err != nil {
		return err
	}
	if err := p.prepareSuite(ctx, suite, slices.Contains(args, "-short")); err != nil {
		return err
	}
	p.env = append(p.env, "JARVIS_SUITE="+suite)
	return p.goTest(ctx, append([]string{endToEnd, "-timeout=2h", "-run", suites[suite]}, args...)...)
}

func (p *project) prepareSuite(ctx context.Context, suite string, short bool) error {
	switch {
	case suite == "soak" && short:
		return p.command(ctx, "go", "build", "-race", "-o", p.program()+"-race", ".").Run()
	case suite == "page":
		return p.preparePage(ctx)
	case suite == "wayland":
		return ensure(ctx, desk.Gnome)
	case suite == "plasma":
		return ensure(ctx, desk.Plasma)
	case suite == "windows":
		return p.prepareWine(ctx)
	case suite == "packages":
		return errors.Join(ensure(ctx, desk.Bare), p.pack(ctx))
	}
	return nil
}

// preparePage installs a key store, and leaves axe-core in .build/axe.
func (p *project) preparePage(ctx context.Context) error {
	if err := installMissing(ctx, []systemPackage{program("gnome-keyring", "gnome-keyring-daemon"), program("npm", "npm")}); err != nil {
		return err
	}
	return p.command(ctx, "npm", "install", "--silent", "--no-save", "--prefix", p.path(".build", "axe"), "axe-core@4.14.1").Run()
}

func ensure(ctx context.Context, system desk.System) error {
	if err := installMissing(ctx, systemPackages); err != nil {
		return err
	}
	return system.Ensure(ctx)
}

// prepareWine leaves the setup program, the test engines and every package's tests in .build/wine.
func (p *project) prepareWine(ctx context.Context) error {
	if err := errors.Join(installMissing(ctx, packagingPackages), ensure(ctx, desk.Wine)); err != nil {
		return err
	}
	if _, err := engines.EnsureForWine(ctx, p.path(".build", "wine", "engines")); err != nil {
		return err
	}
	w, err := p.forWindows(ctx)
	if err != nil {
		return err
	}
	// The go command hands each test program to -exec, which here only keeps it, under its package's path.
	keep := `sh -c 'mkdir -p "$KEPT$PWD" && cp "$0" "$KEPT$PWD/test.exe"'`
	tests := w.command(ctx, "go", "test", "-count=1", "-vet=off", "-ldflags=-s -w", "-exec", keep, "./...")
	tests.Env = append(tests.Env, "KEPT="+p.path(".build", "wine", "tests"))
	tests.Stdout = nil
	return errors.Join(p.packWindows(ctx, p.path(".build", "wine")), tests.Run())
}
