package code

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"jarvis/internal/base/child"
)

// describeTime is how long a Python may take to tell about itself.
const describeTime = 10 * time.Second

// python is the machine's own Python.
type python struct {
	Program, Prefix, Version string
	Modules                  []string // of its standard library
}

const describeItself = `import json, os, sys
print(json.dumps({
    "Program": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
    "Prefix": os.path.realpath(sys.base_prefix),
    "Version": "%d.%d" % sys.version_info[:2],
    "Modules": list(getattr(sys, "stdlib_module_names", [])),
}))`

// findPython takes the one that the setting names, or else the first on the PATH that works.
func findPython(ctx context.Context, setting string) (python, error) {
	programs, fault := onPath("python3", "python", "py"), replies.Say("python.missing")
	if setting != "" {
		programs, fault = []string{setting}, replies.Say("python.wrong_setting").Text("program", setting)
	}
	for _, program := range programs {
		p, err := describePython(ctx, program)
		if err == nil && !p.isFromStore() {
			return p, nil
		}
		if err == nil {
			fault = replies.Say("python.from_store")
		}
	}
	return python{}, fault.Err()
}

// onPath gives every program of some names, since Windows puts aliases that only point to its Store before a real one.
func onPath(names ...string) (programs []string) {
	for _, name := range names {
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if program, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) {
				programs = append(programs, program)
			}
		}
	}
	return programs
}

// isFromStore reports whether it is a packaged app, which no other AppContainer can start.
func (p python) isFromStore() bool {
	return strings.Contains(strings.ToLower(p.Prefix), `\windowsapps\`)
}

// describePython asks a program about itself, which sees through launchers and version managers' shims.
func describePython(ctx context.Context, program string) (python, error) {
	ctx, cancel := context.WithTimeout(ctx, describeTime)
	defer cancel()
	out, err := child.Output(ctx, exec.Command(program, "-I", "-S", "-c", describeItself))
	if err != nil {
		return python{}, err
	}
	var p python
	err = json.Unmarshal(out, &p)
	return p, err
}
