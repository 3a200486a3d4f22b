package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	linter     = "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0"
	typescript = "typescript@5.9.3"
)

// lint checks all Go code, tests too, as each system compiles it, and then the page's JavaScript.
func (p *project) lint(ctx context.Context) error {
	if err := p.prepare(ctx, lintPackages...); err != nil {
		return err
	}
	tools := p.path(".build", "tools")
	install := exec.CommandContext(ctx, "go", "install", linter)
	install.Env, install.Stderr = append(os.Environ(), "GOBIN="+tools, "CGO_ENABLED=0"), os.Stderr
	if err := install.Run(); err != nil {
		return fmt.Errorf("installing the linter: %w", err)
	}
	var failures []error
	for _, target := range lintTargets {
		log.Print("linting with ", target[0])
		cmd := p.command(ctx, filepath.Join(tools, "golangci-lint"), "run", "--timeout=20m")
		cmd.Env = append(cmd.Env, target...)
		if err := cmd.Run(); err != nil {
			failures = append(failures, fmt.Errorf("the linter failed with %s: %w", target[0], err))
		}
	}
	log.Print("checking the page's types")
	if err := p.command(ctx, "npm", "exec", "--yes", "--package="+typescript, "--", "tsc", "--project", "webui").Run(); err != nil {
		failures = append(failures, fmt.Errorf("tsc failed: %w", err))
	}
	return errors.Join(failures...)
}
