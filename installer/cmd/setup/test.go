package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const endToEnd = "./internal/e2e"

// suites are the end-to-end tests outside the default run, each with the pattern of their names.
var suites = map[string]string{
	"long":     "^TestLong",
	"page":     "^TestBrowser",
	"soak":     "^TestSoak",
	"windows":  "^TestWine",
	"wayland":  "^TestWayland",
	"plasma":   "^TestPlasma",
	"packages": "^TestPackage",
}

func (p *project) test(ctx context.Context, args []string) error {
	switch {
	case len(args) > 0 && args[0] == "quick":
		if err := p.build(ctx); err != nil {
			return err
		}
		return p.testQuickly(ctx, args[1:])
	case len(args) > 0 && suites[args[0]] != "":
		return p.testSuite(ctx, args[0], args[1:])
	}
	if err := p.build(ctx, slices.Concat(deskPackages, testPackages)...); err != nil {
		return err
	}
	if namesPackages(args) {
		return p.goTest(ctx, args...)
	}
	quick := p.testQuickly(ctx, args)
	return errors.Join(quick, p.goTest(ctx, append([]string{endToEnd}, args...)...))
}

func namesPackages(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "./") })
}

// testQuickly runs the packages' own tests side by side.
func (p *project) testQuickly(ctx context.Context, args []string) error {
	if namesPackages(args) {
		return p.raceTest(ctx, args)
	}
	packages, err := p.quickPackages(ctx)
	if err != nil {
		return err
	} else if len(args) > 0 {
		return p.raceTest(ctx, append(packages, args...))
	}
	// The detector makes PDFium take ten times as long to compile, so the tests that read a PDF run without it.
	const ofPDFs = "^TestAPDF"
	return errors.Join(p.raceTest(ctx, append(packages, "-skip", ofPDFs)), p.goTest(ctx, "./act/files/...", "-run", ofPDFs))
}

func (p *project) raceTest(ctx context.Context, args []string) error {
	// The linter runs vet.
	cmd := p.command(ctx, "go", append([]string{"test", "-race", "-count=1", "-vet=off"}, args...)...)
	// The detector would otherwise wait a second at the end of each package.
	cmd.Env = append(cmd.Env, "GORACE=atexit_sleep_ms=0")
	return handOver(cmd)
}

// quickPackages lists all that have tests, but for the end-to-end ones.
func (p *project) quickPackages(ctx context.Context) ([]string, error) {
	listed, err := p.output(ctx, "go", "list", "-f", "{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}", "./...")
	if err != nil {
		return nil, fmt.Errorf("listing the packages: %w", err)
	}
	return slices.DeleteFunc(strings.Fields(listed), func(name string) bool { return strings.HasSuffix(name, endToEnd[1:]) }), nil
}

// goTest takes one package at a time, since the end-to-end tests play and record sound as it happens, and need the CPU for that.
func (p *project) goTest(ctx context.Context, args ...string) error {
	return handOver(p.command(ctx, "go", append([]string{"test", "-p=1", "-count=1", "-timeout=45m"}, args...)...))
}
