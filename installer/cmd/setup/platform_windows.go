package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/sys/windows/registry"
)

// mingw begins the names of the tools that build for Windows.
const mingw = ""

var lintTargets = [][]string{{"GOOS=windows"}}

// systemPackage is a program that must be on PATH, with winget's name for it.
type systemPackage struct{ program, id string }

var (
	buildPackages              = []systemPackage{{program: "gcc", id: "BrechtSanders.WinLibs.POSIX.UCRT"}}
	lintPackages               = []systemPackage{{program: "npm", id: "OpenJS.NodeJS.LTS"}}
	packagingPackages          = []systemPackage{{program: "makensis", id: "NSIS.NSIS"}}
	deskPackages, testPackages []systemPackage
)

func routePackages(string) []systemPackage { return nil }

func installMissing(ctx context.Context, needs []systemPackage) error {
	for _, need := range needs {
		if isThere(need.program) {
			continue
		}
		log.Printf("installing %s with winget", need.id)
		cmd := exec.CommandContext(ctx, "winget", "install", "--exact", "--id", need.id, "--source", "winget",
			"--accept-package-agreements", "--accept-source-agreements")
		cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
		err := cmd.Run()
		if !isThere(need.program) {
			return errors.Join(fmt.Errorf("%s is missing; install %s, put it on PATH, and run this again", need.program, need.id), err)
		}
	}
	return nil
}

// isThere also looks where a new terminal would, since an install does not change the PATH of this one.
func isThere(program string) bool {
	if _, err := exec.LookPath(program); err == nil {
		return true
	}
	folders := []string{os.Getenv("PATH"), os.Getenv("ProgramFiles(x86)") + `\NSIS`}
	for root, name := range map[registry.Key]string{
		registry.CURRENT_USER:  "Environment",
		registry.LOCAL_MACHINE: `SYSTEM\CurrentControlSet\Control\Session Manager\Environment`,
	} {
		if key, err := registry.OpenKey(root, name, registry.QUERY_VALUE); err == nil {
			path, _, _ := key.GetStringValue("Path") // a user may have none
			path, _ = registry.ExpandString(path)
			folders = append(folders, path)
			key.Close()
		}
	}
	var unique []string
	for folder := range strings.SplitSeq(strings.Join(folders, ";"), ";") {
		if !slices.Contains(unique, folder) {
			unique = append(unique, folder)
		}
	}
	os.Setenv("PATH", strings.Join(unique, ";"))
	_, err := exec.LookPath(program)
	return err == nil
}

func (p *project) forThisSystem(ctx context.Context) error {
	w, err := p.forWindows(ctx)
	if err != nil {
		return err
	}
	*p = *w
	return nil
}

func (*project) packLinux(context.Context, string) error { return nil }

var errNeedsLinux = errors.New("the headless desktops need Linux")

func (*project) onDesk(context.Context, []string) error { return errNeedsLinux }

func (p *project) testSuite(ctx context.Context, suite string, args []string) error {
	if suite == "windows" {
		return p.test(ctx, args)
	}
	return errNeedsLinux
}
