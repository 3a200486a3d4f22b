package code

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"jarvis/internal/base/child"
	"jarvis/internal/base/textfile"
)

// python is the machine's own Python.
type python struct {
	Program, Prefix, Version string
	Modules                  []string // of its standard library
}

const describePython = `import json, os, sys
print(json.dumps({"Program": os.path.realpath(getattr(sys, "_base_executable", sys.executable)), "Prefix": os.path.realpath(sys.base_prefix),
  "Version": "%d.%d" % sys.version_info[:2], "Modules": list(getattr(sys, "stdlib_module_names", []))}))`

// findPython asks each candidate about itself, which sees through launchers and version managers' shims.
func findPython(ctx context.Context, setting string) (python, error) {
	candidates := []string{"python3", "python", "py"}
	if setting != "" {
		candidates = []string{setting}
	}
	for _, name := range candidates {
		ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
		out, err := child.Output(ctx, exec.Command(name, "-I", "-S", "-c", describePython))
		cancel()
		if p := (python{}); err == nil && json.Unmarshal(out, &p) == nil {
			return p, nil
		}
	}
	if setting != "" {
		return python{}, fmt.Errorf("[code] python names %s, which does not run as Python 3", setting)
	}
	return python{}, errors.New("there is no Python 3 on this machine; install it, or name it as [code] python in the settings")
}

// environment is a virtual environment, with the installation that it rests on.
type environment struct{ dir, base string }

func (e environment) program() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(e.dir, "Scripts", "python.exe")
	}
	return filepath.Join(e.dir, "bin", "python")
}

func (p python) libraries(e environment) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(e.dir, "Lib", "site-packages")
	}
	return filepath.Join(e.dir, "lib", "python"+p.Version, "site-packages")
}

// ensure returns one of Jarvis's own environments, making it if need be.
func (p python) ensure(ctx context.Context, dir string, withPip bool) (environment, error) {
	e, whole := environment{dir, p.Prefix}, filepath.Join(dir, "made-with")
	if made, _ := os.ReadFile(whole); string(made) == p.Program {
		return e, nil
	}
	args := []string{"-I", "-m", "venv", "--clear", dir}
	if !withPip {
		args = append(args, "--without-pip")
	}
	if _, err := child.Output(ctx, exec.Command(p.Program, args...)); err != nil {
		return e, fmt.Errorf("no virtual environment could be made; on Debian and Ubuntu, install the package python3-venv (%w)", err)
	}
	return e, os.WriteFile(whole, []byte(p.Program), 0o600)
}

var homeLine = regexp.MustCompile(`(?m)^home *= *(.+?)\s*$`)

// environmentIn reads a project's virtual environment without running anything of it. Since anyone may have written its
// pyvenv.cfg, what that names as its base must really be a Python.
func environmentIn(dir string) (environment, bool) {
	config, _ := textfile.Read(filepath.Join(dir, "pyvenv.cfg"))
	home := homeLine.FindSubmatch(config)
	if home == nil {
		return environment{}, false
	}
	for _, base := range []string{string(home[1]), filepath.Dir(string(home[1]))} {
		unix, _ := filepath.Glob(filepath.Join(base, "lib*", "python3*", "os.py"))
		if _, err := os.Stat(filepath.Join(base, "Lib", "os.py")); filepath.IsAbs(base) && (err == nil || len(unix) > 0) {
			return environment{dir, base}, true
		}
	}
	return environment{}, false
}
