package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"jarvis/installer/engines"
)

const programSuffix = ".exe"

var lintTargets = [][]string{{"GOOS=windows"}}

// systemPackage is a program that must be on PATH, with the command that installs it.
type systemPackage struct{ program, remedy string }

var (
	buildPackages              = []systemPackage{{"gcc", "winget install BrechtSanders.WinLibs.POSIX.UCRT"}}
	lintPackages               = []systemPackage{{"npm", "winget install OpenJS.NodeJS.LTS"}}
	deskPackages, testPackages []systemPackage
)

func routePackages(string) []systemPackage { return nil }

func installMissing(_ context.Context, needs []systemPackage) error {
	var missing []error
	for _, need := range needs {
		if _, err := exec.LookPath(need.program); err != nil {
			missing = append(missing, fmt.Errorf("%s is missing; install it with: %s", need.program, need.remedy))
		}
	}
	return errors.Join(missing...)
}

var whisperFunction = regexp.MustCompile(`WHISPER_API[^;(]*?\b(whisper_\w+)\s*\(`)

// linkFlags makes delay-load libraries from the headers, so the program starts without the DLLs and loads them from
// its engines folder.
func linkFlags(ctx context.Context, e engines.Engines, links string) ([]string, error) {
	header, err := os.ReadFile(filepath.Join(e.Headers, "whisper.h"))
	if err != nil {
		return nil, err
	}
	var functions string
	for _, match := range whisperFunction.FindAllSubmatch(header, -1) {
		functions += string(match[1]) + "\n"
	}
	for name, exports := range map[string]string{"whisper": functions, "ggml": "ggml_backend_load_all_from_path\n", "ggml-base": ""} {
		definition := filepath.Join(links, name+".def")
		if err := os.WriteFile(definition, []byte("LIBRARY "+name+".dll\nEXPORTS\n"+exports), 0o644); err != nil {
			return nil, err
		}
		if out, err := exec.CommandContext(ctx, "dlltool", "-d", definition, "-y", filepath.Join(links, "lib"+name+".a")).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("dlltool: %w\n%s", err, out)
		}
	}
	return []string{"-static"}, nil
}

func onDesk(context.Context, []string) error { return errors.New("the headless desktop needs Linux") }
