package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os/exec"
)

const (
	linter     = "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0"
	actionlint = "github.com/rhysd/actionlint/cmd/actionlint@v1.7.12"
	typescript = "typescript@5.9.3"
)

// lint checks all Go code, tests too, as each system compiles it, and then the page's JavaScript, the scripts and the workflows.
func (p *project) lint(ctx context.Context) error {
	if err := p.prepare(ctx, lintPackages...); err != nil {
		return err
	}
	golangci, err := p.goTool(ctx, linter)
	if err != nil {
		return err
	}
	var failures []error
	for _, target := range lintTargets {
		log.Print("linting with ", target[0])
		cmd := p.command(ctx, golangci, "run", "--timeout=20m")
		cmd.Env = append(cmd.Env, target...)
		if err := cmd.Run(); err != nil {
			failures = append(failures, fmt.Errorf("the linter failed with %s: %w", target[0], err))
		}
	}
	log.Print("checking the page's types")
	tsc := p.command(ctx, "npm", "exec", "--yes", "--package="+typescript, "--", "tsc", "--project", "webui")
	if err := tsc.Run(); err != nil {
		failures = append(failures, fmt.Errorf("tsc failed: %w", err))
	}
	return errors.Join(append(failures, p.lintPowerShell(ctx), p.lintWorkflows(ctx))...)
}

func (p *project) lintWorkflows(ctx context.Context) error {
	checker, err := p.goTool(ctx, actionlint)
	if err != nil {
		return err
	}
	log.Print("checking the workflows")
	return p.command(ctx, checker, p.path(".github", "workflows", "build.yml")).Run()
}

func (p *project) lintPowerShell(ctx context.Context) error {
	shell, _ := exec.LookPath("pwsh")
	if shell == "" && p.suffix == "" {
		log.Print("pwsh is not on PATH, so the PowerShell scripts are not checked")
		return nil
	}
	const checker = "installer/cmd/setup/lint.ps1"
	var failures []error
	for _, script := range []string{"build.ps1", "act/screen/ocr/recognise.ps1", checker} {
		args := []string{"-NoProfile", "-ExecutionPolicy", "Bypass", "-File", checker, p.path(script)}
		failures = append(failures, p.in(ctx, p.root, cmp.Or(shell, "powershell"), args...))
	}
	return errors.Join(failures...)
}
