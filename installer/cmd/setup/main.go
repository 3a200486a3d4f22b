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
	"syscall"
)

const usage = `usage: build.sh [VERB]
  (none)        install what is missing and build bin/jarvis
  run [ARGS]    build, then start Jarvis with ARGS
  test [ARGS]   build, then run the packages' tests and the end-to-end ones; ARGS go to "go test", and may name packages
  test quick    only the packages' tests, which need no desktop
  test SUITE    the tests that take long or need a system of their own: long, page, soak, windows, wayland, plasma or packages
  package       write the installers and archives into dist
  lint          run the linter and the type checkers, for Linux and Windows
  desk CMD…     run CMD on a throw-away headless desktop; with --wayland before it on GNOME, and with --plasma on Plasma`

func main() {
	log.SetFlags(0)
	log.SetPrefix("setup: ")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	args, err := arguments()
	if err == nil {
		err = dispatch(ctx, args)
	}
	stop()
	if exit, spoken := errors.AsType[exitStatus](err); spoken {
		os.Exit(exit.code)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// arguments are those of the command line, or those that build.ps1 has put in the environment.
func arguments() ([]string, error) {
	const variable = "JARVIS_SETUP_ARGUMENTS"
	fromPowerShell := os.Getenv(variable)
	if fromPowerShell == "" {
		return os.Args[1:], nil
	}
	var args []string
	if err := json.Unmarshal([]byte(fromPowerShell), &args); err != nil {
		return nil, err
	}
	return args, os.Unsetenv(variable)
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
	verb, rest := args[0], args[1:]
	switch {
	case verb == "run":
		if err := p.build(ctx); err != nil {
			return err
		}
		return handOver(exec.CommandContext(ctx, p.program(), rest...))
	case verb == "package":
		return p.pack(ctx)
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
