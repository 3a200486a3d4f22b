// Command setup is what the build script runs. It needs no C compiler and no engine, since it installs both.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

const usage = `usage: build.sh [VERB]
  (none)        install what is missing and build bin/jarvis
  run [ARGS]    build, then start Jarvis with ARGS
  test [ARGS]   build, then run every test, or "go test ARGS"
  test SUITE    run the tests that take long or need a system of their own: windows, wayland, packages or soak
  package       write the installers and archives into dist
  lint          run the linter and the type checkers, for Linux and Windows
  desk CMD…     run CMD on a throw-away headless desktop; with --wayland before it, on GNOME`

func main() {
	log.SetFlags(0)
	log.SetPrefix("setup: ")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	args := os.Args[1:]
	if fromPowerShell := os.Getenv("JARVIS_SETUP_ARGUMENTS"); fromPowerShell != "" {
		if err := errors.Join(json.Unmarshal([]byte(fromPowerShell), &args), os.Unsetenv("JARVIS_SETUP_ARGUMENTS")); err != nil {
			log.Fatal(err)
		}
	}
	err := dispatch(ctx, args)
	stop()
	if exit := (exitStatus{}); errors.As(err, &exit) {
		os.Exit(exit.code)
	} else if err != nil {
		log.Fatal(err)
	}
}

func dispatch(ctx context.Context, args []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	p := &project{root: filepath.Dir(filepath.Dir(self))} // the script puts setup in .build
	if len(args) == 0 {
		return p.build(ctx)
	}
	switch verb, rest := args[0], args[1:]; {
	case verb == "run":
		if err := p.build(ctx); err != nil {
			return err
		}
		return handOver(exec.CommandContext(ctx, p.program(), rest...))
	case verb == "package":
		return p.pack(ctx)
	case verb == "test" && len(rest) > 0 && slices.Contains([]string{"windows", "wayland", "packages", "soak"}, rest[0]):
		return p.testSuite(ctx, rest[0], rest[1:])
	case verb == "test":
		return p.test(ctx, rest)
	case verb == "lint":
		return p.lint(ctx)
	case verb == "desk" && len(rest) > 0:
		return p.onDesk(ctx, rest)
	}
	fmt.Fprintln(os.Stderr, usage)
	return exitStatus{2}
}

func (p *project) test(ctx context.Context, args []string) error {
	if err := p.build(ctx, slices.Concat(deskPackages, testPackages)...); err != nil {
		return err
	}
	return p.goTest(ctx, args)
}

func (p *project) goTest(ctx context.Context, args []string) error {
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "./") }) {
		args = append(args, "./...")
	}
	// One package at a time, since several of them play and record sound as it happens.
	return handOver(p.command(ctx, "go", append([]string{"test", "-p=1", "-count=1", "-timeout=45m"}, args...)...))
}

// exitStatus is the failure of a program that has already spoken for itself.
type exitStatus struct{ code int }

func (e exitStatus) Error() string { return fmt.Sprint("exit status ", e.code) }

// handOver gives a program the terminal, and makes its exit status ours.
func handOver(cmd *exec.Cmd) error {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	err := cmd.Run()
	if cmd.ProcessState != nil {
		if code := cmd.ProcessState.ExitCode(); code != 0 {
			return exitStatus{max(code, 1)}
		}
		return nil
	}
	return err
}
